import { posix } from "node:path";
import { known } from "@agboss/core";
import ts from "typescript";
import { Locator, typeScriptProblem } from "../diagnostics/problem.js";
import { eraseDecorators } from "../emit/transformer.js";
import type { Compiled } from "../project/project.js";
import type { CheckResult } from "./build.js";

export interface CompiledFile {
  readonly code: string;
  /** A source map, whose one source is named relative to the file itself. */
  readonly map: string;
}

export type ModuleFormat = "commonjs" | "module";

/** What changes when files are emitted one by one, into memory. */
export function perFileOptions({
  target = ts.ScriptTarget.ES2022,
  jsx,
}: ts.CompilerOptions): ts.CompilerOptions {
  return {
    // Node 20 runs no later syntax.
    ...(target > ts.ScriptTarget.ES2023 && { target: ts.ScriptTarget.ES2023 }),
    ...(jsx === ts.JsxEmit.Preserve && { jsx: ts.JsxEmit.ReactJSX }),
    noCheck: true,
    composite: false,
    incremental: false,
    declaration: false,
    declarationMap: false,
    rewriteRelativeImportExtensions: false,
    sourceMap: true,
    inlineSourceMap: false,
    inlineSources: true,
    sourceRoot: undefined,
    mapRoot: undefined,
  };
}

/** The module system that TypeScript emits a file for. */
export function formatOf(path: string, options: ts.CompilerOptions): ModuleFormat {
  if (/\.[cm]ts$/.test(path)) return path.endsWith(".mts") ? "module" : "commonjs";
  const { module = ts.ModuleKind.ESNext } = options;
  const goesByPackage = module >= ts.ModuleKind.Node16 && module <= ts.ModuleKind.NodeNext;
  const kind = goesByPackage ? ts.getImpliedNodeFormatForFile(path, undefined, ts.sys, options) : module;
  return kind === ts.ModuleKind.CommonJS ? "commonjs" : "module";
}

/** Emits one file of a program, which knows which imports are only types. */
export function emitFile({ compilation }: Compiled, path: string, format?: ModuleFormat): CompiledFile {
  const { program } = compilation.analysis;
  const options = program.getCompilerOptions();
  const file = known(program.getSourceFile(path), path);
  const before = [eraseDecorators((name) => compilation.rewritesOf(name))];
  if (format && format !== formatOf(path, options)) {
    return transpileFile(path, file.text, options, format, before);
  }

  rejectSyntaxErrors(path, file.text, program.getSyntacticDiagnostics(file));
  const output = { code: "", map: "" };
  const write = (name: string, text: string): void => {
    output[name.endsWith(".map") ? "map" : "code"] = text;
  };
  program.emit(file, write, undefined, false, { before });
  return output.map ? finished(path, output) : transpileFile(path, file.text, options, format, before);
}

/** Emits a file by itself. */
export function transpileFile(
  path: string,
  text: string,
  options: ts.CompilerOptions,
  format = formatOf(path, options),
  before: ts.TransformerFactory<ts.SourceFile>[] = [],
): CompiledFile {
  const {
    outputText,
    sourceMapText = "",
    diagnostics = [],
  } = ts.transpileModule(text, {
    fileName: path,
    reportDiagnostics: true,
    transformers: { before },
    compilerOptions: {
      ...options,
      ...perFileOptions(options),
      module: format === "module" ? ts.ModuleKind.ESNext : ts.ModuleKind.CommonJS,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
    },
  });
  rejectSyntaxErrors(
    path,
    text,
    diagnostics.filter(({ file }) => file?.fileName === path),
  );
  return finished(path, { code: outputText, map: sourceMapText });
}

/** A mistake in the user's project, as one error. The compiler's own stack would only hide it. */
export function errorOf({ directory, diagnostics }: Pick<CheckResult, "directory" | "diagnostics">): Error {
  const lines = diagnostics.map(
    ({ file, line, column, severity, code, message, fix }) =>
      `${posix.join(directory, file)}:${line}:${column} - ${severity} [${code}] ${message}${fix ? ` ${fix}` : ""}`,
  );
  const error = new Error(lines.join("\n"));
  error.stack = error.message;
  return error;
}

function rejectSyntaxErrors(path: string, text: string, errors: readonly ts.Diagnostic[]): void {
  if (errors.length === 0) return;
  const directory = posix.dirname(path);
  const locator = new Locator(directory, () => text);
  throw errorOf({
    directory,
    diagnostics: errors.map((one) => locator.diagnosticOf(typeScriptProblem(one, path))),
  });
}

function finished(path: string, { code, map }: CompiledFile): CompiledFile {
  const name = posix.basename(path);
  return {
    code: code.replace(/\/\/# sourceMappingURL=\S*\s*$/, ""),
    map: JSON.stringify({ ...(JSON.parse(map) as object), file: name, sources: [name] }),
  };
}
