// Node's module hooks, for `import`. They work both in Node's loader thread and in the main one, since each either
// answers at once or returns what the next hook does.
import { realpathSync } from "node:fs";
import { isBuiltin, type LoadFnOutput, type ResolveFnOutput } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isSource } from "./is-source.js";
import { compileSource, formatOfSource, resolveSource } from "./sources.js";

function sourceAt(url: string | undefined): string | undefined {
  const path = url?.startsWith("file:") ? fileURLToPath(url) : undefined;
  return path !== undefined && isSource(path) ? path : undefined;
}

export function resolve<Context extends { readonly parentURL?: string | undefined }, Next>(
  specifier: string,
  context: Context,
  next: (specifier: string, context: Context) => Next,
): Next | ResolveFnOutput {
  const importer = sourceAt(context.parentURL);
  const [, name = specifier, query = ""] = /^(.+?)(\?.*)?$/.exec(specifier) ?? [];
  const path = importer === undefined || isBuiltin(specifier) ? undefined : resolveSource(name, importer);
  if (path === undefined) return next(specifier, context);
  return { url: pathToFileURL(realpathSync(path)).href + query, shortCircuit: true };
}

export function load<Context, Next>(
  url: string,
  context: Context,
  next: (url: string, context: Context) => Next,
): Next | LoadFnOutput {
  const path = sourceAt(url);
  if (path === undefined) return next(url, context);
  const format = formatOfSource(path);
  // Without a source, Node hands a CommonJS file to `require`, which is hooked too.
  return { format, shortCircuit: true, ...(format === "module" && { source: compileSource(path, format) }) };
}
