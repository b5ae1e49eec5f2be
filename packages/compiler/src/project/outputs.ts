import type ts from "typescript";
import { finishDeclarations } from "../emit/declarations.js";
import { schemaFilesOf } from "../emit/schemas.js";
import { resolveSpecifiers } from "../emit/specifiers.js";
import { eraseDecorators } from "../emit/transformer.js";
import type { Compilation } from "./compilation.js";
import { MANIFEST_FILE, SCHEMAS_FOLDER, TYPES_FILE } from "./layout.js";
import { jsonText } from "./write-files.js";

/** The types, the manifest and the schemas, by path. */
export function generatedFilesOf({ analysis, manifest, location }: Compilation): Map<string, string> {
  const { directory } = location;
  return new Map([
    [`${directory}/${TYPES_FILE}`, analysis.types],
    [`${directory}/${MANIFEST_FILE}`, jsonText(manifest)],
    ...[...schemaFilesOf(manifest)].map(
      ([name, text]) => [`${directory}/${SCHEMAS_FOLDER}/${name}`, text] as const,
    ),
  ]);
}

/** A copy of the manifest goes beside emitted declarations, so that whatever ships those ships it too. */
export function shippedFilesOf({ manifest }: Compilation, options: ts.CompilerOptions): Map<string, string> {
  const folder = options.declarationDir ?? options.outDir;
  const isShipped = folder !== undefined && !options.noEmit && (options.declaration ?? options.composite);
  return new Map(isShipped ? [[`${folder}/${MANIFEST_FILE}`, jsonText(manifest)]] : []);
}

/** `program.emit`, with what we do to the JavaScript and the declarations. `write` is the default writer. */
export function compiledEmit(
  compilation: Compilation,
  program: ts.Program,
  write: ts.WriteFileCallback,
): ts.Program["emit"] {
  const emit = program.emit.bind(program) as (...args: unknown[]) => ts.EmitResult;
  const ours = [resolveSpecifiers(program), eraseDecorators((file) => compilation.rewritesOf(file))];
  // TypeScript's incremental builder passes more arguments than are declared.
  return (file, writeFile = write, token, only, transformers, ...rest: unknown[]) =>
    emit(
      file,
      finishDeclarations(program, compilation.analysis.model, writeFile),
      token,
      only,
      { ...transformers, before: [...ours, ...(transformers?.before ?? [])] },
      ...rest,
    );
}
