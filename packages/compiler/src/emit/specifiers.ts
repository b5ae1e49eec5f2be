import { posix } from "node:path";
import ts from "typescript";

/**
 * Points each import of one of the project's own files at the file that is emitted for it. Node then runs the
 * output even if the source uses `paths` aliases, or leaves out extensions as bundlers allow.
 */
export function resolveSpecifiers(program: ts.Program): ts.TransformerFactory<ts.SourceFile> {
  const checker = program.getTypeChecker();
  return (context) => (file) => {
    const rewritten = (specifier: ts.StringLiteral): ts.StringLiteral => {
      const target = checker.getSymbolAtLocation(specifier)?.declarations?.find(ts.isSourceFile);
      const relative = target && emittedSpecifier(program, file, target, "code");
      return relative === undefined || relative === specifier.text
        ? specifier
        : context.factory.createStringLiteral(relative);
    };
    const hasDynamicImport = /\bimport\s*\(/.test(file.text);
    const visit = (node: ts.Node): ts.Node => {
      if (ts.isStringLiteral(node)) return isSpecifier(node) ? rewritten(node) : node;
      const mayHoldOne = hasDynamicImport || ts.isImportDeclaration(node) || ts.isExportDeclaration(node);
      return mayHoldOne ? ts.visitEachChild(node, visit, context) : node;
    };
    return ts.visitEachChild(file, visit, context);
  };
}

/** The path between two files' outputs. Absent unless the target is of this project, or of one that it references. */
export function emittedSpecifier(
  program: ts.Program,
  from: ts.SourceFile,
  target: ts.SourceFile,
  kind: "code" | "declarations",
): string | undefined {
  if (program.isSourceFileFromExternalLibrary(target)) return undefined;
  const between = (start: string, end: string): string => {
    const path = posix.relative(posix.dirname(start), end).replace(/(?:\.d)?\.([cm]?)tsx?$/, ".$1js");
    return path.startsWith("../") ? path : `./${path}`;
  };
  if (!target.isDeclarationFile) return between(from.fileName, target.fileName);

  const folderOf = (
    { declarationDir, outDir }: ts.CompilerOptions,
    wanted: typeof kind,
  ): string | undefined => (wanted === "declarations" ? (declarationDir ?? outDir) : outDir);
  const moved = (path: string, old: string | undefined, folder: string | undefined): string =>
    old === undefined || folder === undefined ? path : posix.join(folder, posix.relative(old, path));
  const theirs = referencedOptions(program.getResolvedProjectReferences()).find((options) =>
    target.fileName.startsWith(`${folderOf(options, "declarations") ?? "\0"}/`),
  );
  if (!theirs) return undefined;
  const ours = program.getCompilerOptions();
  const root =
    ours.rootDir ??
    (typeof ours.configFilePath === "string" ? posix.dirname(ours.configFilePath) : undefined);
  return between(
    moved(from.fileName, root, folderOf(ours, kind)),
    moved(target.fileName, folderOf(theirs, "declarations"), folderOf(theirs, kind)),
  );
}

function referencedOptions(references: ts.ResolvedProjectReference["references"]): ts.CompilerOptions[] {
  const all = new Set(references);
  for (const one of all) for (const inner of one?.references ?? []) all.add(inner);
  return [...all].flatMap((one) => (one ? [one.commandLine.options] : []));
}

function isSpecifier(node: ts.StringLiteral): boolean {
  const parent = ts.getParseTreeNode(node)?.parent;
  if (!parent) return false;
  if (ts.isCallExpression(parent)) return parent.expression.kind === ts.SyntaxKind.ImportKeyword;
  return ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent);
}
