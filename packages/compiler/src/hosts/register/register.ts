import Module, { createRequire, isBuiltin } from "node:module";
import { fileURLToPath } from "node:url";
import { isSource, sourceMeantBy } from "./is-source.js";
import type * as Loader from "./loader.js";

interface Compilable {
  _compile(code: string, path: string): void;
}

/** Node 20 has no public way into `require`. Every loader uses these. */
interface RequireInternals {
  _extensions: Record<string, ((module: Compilable, path: string) => void) | undefined>;
  _resolveFilename: (
    request: string,
    parent?: { filename?: string | null } | null,
    ...rest: unknown[]
  ) => string;
}

/** Makes Node run TypeScript sources. `loaderUrl` is the bundled `loader.ts`, which loads TypeScript when first used. */
export function registerLoader(loaderUrl: URL): void {
  const loader = (): typeof Loader => createRequire(loaderUrl)(fileURLToPath(loaderUrl)) as typeof Loader;
  process.setSourceMapsEnabled(true);
  // Node 26 warns of `register`. Its successor is younger than Node 20, and had faults with CommonJS at first.
  if (Number.parseInt(process.versions.node) >= 26) {
    const { resolve, loadEither: load } = loader();
    (Module as unknown as { registerHooks(hooks: object): void }).registerHooks({ resolve, load });
  } else {
    Module.register(loaderUrl);
    hookRequire(loader);
  }
}

function hookRequire(loader: () => typeof Loader): void {
  const internals = Module as unknown as RequireInternals;
  const { _extensions: extensions, _resolveFilename: resolveFilename } = internals;
  for (const extension of [".ts", ".cts", ".mts", ".tsx"]) {
    const otherwise = extensions[extension] ?? extensions[".js"];
    extensions[extension] = (module, path) => {
      if (isSource(path)) module._compile(loader().compileSource(path, "commonjs"), path);
      else otherwise?.(module, path);
    };
  }
  internals._resolveFilename = (request, parent, ...rest) => {
    const importer = parent?.filename;
    if (!importer || isBuiltin(request)) return resolveFilename.call(Module, request, parent, ...rest);
    const path = isSource(importer)
      ? loader().resolveSource(request, importer)
      : sourceMeantBy(request, importer);
    return resolveFilename.call(Module, path ?? request, parent, ...rest);
  };
}
