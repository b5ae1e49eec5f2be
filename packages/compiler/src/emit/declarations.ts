import { posix } from "node:path";
import ts from "typescript";
import type { ClassSite, ProgramModel } from "../model/program.js";
import { emittedSpecifier } from "./specifiers.js";
import type { ImportedClass } from "./type-imports.js";
import { augmentationsOf } from "./types.js";

/** Ends the declarations of a file with components, so that a consumer can tell when their manifest is missing. */
export const COMPILED_MARK =
  "// Compiled by agboss. The package's .agboss/manifest.json describes these classes.";

/** Wraps a writer, so that declarations carry the types of their own nodes and name no `paths` alias. */
export function finishDeclarations(
  program: ts.Program,
  model: ProgramModel,
  write: ts.WriteFileCallback,
): ts.WriteFileCallback {
  return (path, text, mark, onError, sources, data) => {
    const [source] = sources ?? [];
    if (!source || !/\.d\.[cm]?ts$/.test(path)) return write(path, text, mark, onError, sources, data);

    const end = /^\/\/# sourceMappingURL=.*\s*$(?![^])/m.exec(text)?.index ?? text.length;
    let body = withoutAliases(text.slice(0, end), source, program);
    if ([...model.sites.values()].some(({ whole }) => whole.file === source.fileName)) {
      const importOf = (site: ClassSite): ImportedClass | undefined => importedClass(site, source, program);
      body += `${augmentationsOf(model, source.fileName, importOf).join("")}${COMPILED_MARK}\n`;
    }
    // The incremental builder hashes the text up to here.
    if (data && "sourceMapUrlPos" in data && data.sourceMapUrlPos !== undefined) {
      data.sourceMapUrlPos = body.length;
    }
    write(path, body + text.slice(end), mark, onError, sources, data);
  };
}

function withoutAliases(text: string, source: ts.SourceFile, program: ts.Program): string {
  const options = program.getCompilerOptions();
  const imports = ts.preProcessFile(text).importedFiles.toSorted((a, b) => b.pos - a.pos);
  return imports.reduce((result, { fileName: written, pos }) => {
    const { resolvedModule } = ts.resolveModuleName(written, source.fileName, options, ts.sys);
    const isOurs = resolvedModule && !resolvedModule.isExternalLibraryImport;
    const target = isOurs ? program.getSourceFile(resolvedModule.resolvedFileName) : undefined;
    const specifier = target && emittedSpecifier(program, source, target, "declarations");
    const start = result.indexOf(written, pos);
    return specifier === undefined || start === -1
      ? result
      : `${result.slice(0, start - 1)}${JSON.stringify(specifier)}${result.slice(start + written.length + 1)}`;
  }, text);
}

/** A path into `node_modules` would not hold on a consumer's machine, so another package's class goes by package. */
function importedClass(
  { whole, exportName }: ClassSite,
  from: ts.SourceFile,
  program: ts.Program,
): ImportedClass | undefined {
  const target = program.getSourceFile(whole.file);
  if (!target || exportName === undefined) return undefined;
  const specifier = emittedSpecifier(program, from, target, "declarations");
  if (specifier !== undefined) return { specifier, exportName };

  const checker = program.getTypeChecker();
  const isTheClass = (symbol: ts.Symbol): boolean => {
    const { valueDeclaration } =
      symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return valueDeclaration?.end === whole.end && valueDeclaration.getSourceFile().fileName === whole.file;
  };
  for (const file of [from, ...program.getSourceFiles().filter((one) => !one.isDeclarationFile)]) {
    for (const statement of file.statements) {
      const isImport = ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement);
      const written = isImport ? statement.moduleSpecifier : undefined;
      if (!written || !ts.isStringLiteral(written) || written.text.startsWith(".")) continue;
      const module = checker.getSymbolAtLocation(written);
      const home = module?.declarations?.find(ts.isSourceFile);
      if (!module || !home?.isDeclarationFile || posix.isAbsolute(written.text)) continue;
      const exported = checker.getExportsOfModule(module).find(isTheClass);
      if (exported) return { specifier: written.text, exportName: exported.name };
    }
  }
  return undefined;
}
