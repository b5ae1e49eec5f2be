import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { locateProject, withForwardSlashes } from "../../project/locate.js";
import { formatOf, type ModuleFormat } from "../emit-file.js";
import { FileCompiler } from "../file-compiler.js";

let compiler: FileCompiler | undefined;

/** A process runs one project: the one around its first TypeScript file, unless `AGBOSS_PROJECT` names another. */
function compilerFor(path: string): FileCompiler {
  return (compiler ??= new FileCompiler(
    locateProject(process.env.AGBOSS_PROJECT || undefined, dirname(path)),
  ));
}

export function resolveSource(specifier: string, importer: string): string | undefined {
  return compilerFor(importer).resolve(specifier, withForwardSlashes(importer));
}

export function formatOfSource(path: string): ModuleFormat {
  const file = withForwardSlashes(path);
  return formatOf(file, compilerFor(path).optionsFor(file));
}

/** The file as JavaScript, with its source map inside. */
export function compileSource(path: string, format: ModuleFormat): string {
  const { code, map } = compilerFor(path).compile(
    withForwardSlashes(path),
    readFileSync(path, "utf8"),
    format,
  );
  // Node reads a map's sources as URLs.
  const located = JSON.stringify({ ...(JSON.parse(map) as object), sources: [pathToFileURL(path).href] });
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(located).toString("base64")}\n`;
}
