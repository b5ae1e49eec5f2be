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
      if (!target || target.isDeclarationFile || program.isSourceFileFromExternalLibrary(target))
        return specifier;
      const path = posix
        .relative(posix.dirname(file.fileName), target.fileName)
        .replace(/\.([cm]?)tsx?$/, ".$1js");
      const relative = path.startsWith("../") ? path : `./${path}`;
      return relative === specifier.text ? specifier : context.factory.createStringLiteral(relative);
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

function isSpecifier(node: ts.StringLiteral): boolean {
  const parent = ts.getParseTreeNode(node)?.parent;
  if (!parent) return false;
  if (ts.isCallExpression(parent)) return parent.expression.kind === ts.SyntaxKind.ImportKeyword;
  return ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent);
}
