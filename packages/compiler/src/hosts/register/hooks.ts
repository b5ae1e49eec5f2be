// Node's module hooks. They work both in Node's loader thread and in the main one, since each either
// answers at once or returns what the next hook does.
import { realpathSync } from "node:fs";
import { isBuiltin, type LoadFnOutput, type ResolveFnOutput } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { ModuleFormat } from "../emit-file.js";
import { isSource, sourceMeantBy } from "./is-source.js";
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
  const { parentURL } = context;
  const [, name = specifier, query = ""] = /^(.+?)(\?.*)?$/.exec(specifier) ?? [];
  if (!parentURL?.startsWith("file:") || isBuiltin(specifier)) return next(specifier, context);
  const importer = fileURLToPath(parentURL);
  const path = (isSource(importer) ? resolveSource : sourceMeantBy)(name, importer);
  if (path === undefined) return next(specifier, context);
  return { url: pathToFileURL(realpathSync(path)).href + query, shortCircuit: true };
}

type Load = <Context, Next>(
  url: string,
  context: Context,
  next: (url: string, context: Context) => Next,
) => Next | LoadFnOutput;

/** A load hook that compiles files of these formats. Node hands a CommonJS file without a source to `require`. */
function loading(...formats: ModuleFormat[]): Load {
  return (url, context, next) => {
    const path = sourceAt(url);
    if (path === undefined) return next(url, context);
    const format = formatOfSource(path);
    return {
      format,
      shortCircuit: true,
      ...(formats.includes(format) && { source: compileSource(path, format) }),
    };
  };
}

/** For `module.register`, which does not see `require`. */
export const load = loading("module");
/** For `module.registerHooks`, which does. */
export const loadEither = loading("module", "commonjs");
