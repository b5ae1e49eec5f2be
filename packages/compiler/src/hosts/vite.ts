import { resolve } from "node:path";
import ts from "typescript";
import { locateProject, withForwardSlashes } from "../project/locate.js";
import { FileCompiler, hasDecorators } from "./file-compiler.js";

export interface VitePluginOptions {
  /** A tsconfig file, or a folder with one, relative to Vite's root. By default, that root. */
  readonly project?: string;
}

interface Watcher {
  add(paths: readonly string[]): unknown;
  on(event: "all", listener: (event: string, path: string) => void): unknown;
  emit(event: "change", path: string): unknown;
}

/** The part of Vite's plugin interface that is used, so that these types do not depend on Vite's version. */
export interface VitePlugin {
  readonly name: string;
  readonly enforce: "pre";
  configResolved(config: {
    readonly root: string;
    readonly command: string;
    readonly build: { readonly watch?: unknown };
  }): void;
  configureServer(server: { readonly watcher: Watcher }): void;
  configureVitest(context: {
    readonly vitest: { readonly vite: { readonly watcher: Watcher } };
    readonly experimental_defineCacheKeyGenerator?: (
      keyOf: (module: { readonly id: string; readonly sourceCode: string }) => false | undefined,
    ) => void;
  }): void;
  buildStart(): void;
  resolveId(specifier: string, importer: string | undefined): string | undefined;
  transform(
    this: { addWatchFile(path: string): void },
    code: string,
    id: string,
  ): { code: string; map: string } | undefined;
}

/** Vite takes ES modules, finds them as a bundler does, and keeps each file's output until that file changes. */
function viteOptions({ customConditions = [] }: ts.CompilerOptions): ts.CompilerOptions {
  return {
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    customConditions: [...customConditions, "node"],
    isolatedModules: true,
  };
}

/** Compiles components for Vite and Vitest: `plugins: [agboss()]`. */
export function agboss(options: VitePluginOptions = {}): VitePlugin {
  let compiler: FileCompiler | undefined;
  let [isBundling, isWatchingBundle] = [false, false];
  let watcher: Watcher | undefined;
  const watched = new Set<string>();
  /** What each file was last given. Nothing is known to be attached to a file that failed to compile. */
  const served = new Map<string, { readonly code: string; readonly attachments: string | undefined }>();

  const watchInputs = (): void => {
    const added = (compiler?.inputs ?? []).filter((path) => !watched.has(path));
    for (const path of added) watched.add(path);
    if (added.length > 0) watcher?.add(added);
  };
  const attachmentsOf = (path: string, code: string): string | undefined => {
    try {
      return compiler?.attachmentsOf(path, code);
    } catch {
      // Transforming the file reports why.
      return undefined;
    }
  };
  // Vite knows only of imports. So a file whose part another file has changed is announced as changed itself,
  // and Vite then does what it would after an edit: compile it again, and rerun or reload whatever imports it.
  const follow = (next: Watcher): void => {
    if (watcher === next) return;
    watcher = next;
    next.on("all", (_event, changed) => {
      const file = withForwardSlashes(changed);
      if (watcher !== next || !(watched.has(file) || /\.([cm]?tsx?|json|ya?ml)$/.test(file))) return;
      served.delete(file);
      compiler?.refresh();
      for (const [path, { code, attachments }] of [...served]) {
        if (attachmentsOf(path, code) === attachments) continue;
        served.delete(path);
        next.emit("change", path);
      }
      watchInputs();
    });
  };

  return {
    name: "agboss",
    enforce: "pre",
    configResolved({ root, command, build }) {
      isBundling = command === "build";
      isWatchingBundle = isBundling && !!build.watch;
      compiler = new FileCompiler(locateProject(resolve(root, options.project ?? ".")), viteOptions);
    },
    configureServer(server) {
      follow(server.watcher);
    },
    configureVitest({ vitest, experimental_defineCacheKeyGenerator: defineCacheKey }) {
      // Of several Vitest projects, only the root has a watcher.
      follow(vitest.vite.watcher);
      // The cache on disk goes by a file's own text.
      defineCacheKey?.(({ id, sourceCode }) => (needsCompiling(id, sourceCode) ? false : undefined));
    },
    buildStart() {
      compiler?.refresh();
    },
    resolveId(specifier, importer) {
      const path = importer === undefined ? undefined : sourcePathOf(importer);
      if (!compiler || path === undefined || /^[./\0]/.test(specifier)) return undefined;
      const aliases = Object.keys(compiler.optionsFor(path).paths ?? {});
      const isAlias = aliases.some((alias) => specifier.startsWith(alias.replace(/\*.*/, "")));
      return isAlias ? compiler.resolve(specifier, path) : undefined;
    },
    transform(code, id) {
      const path = sourcePathOf(id);
      if (!compiler || path === undefined || !needsCompiling(id, code)) return undefined;
      if (!isBundling) {
        served.set(path, { code, attachments: attachmentsOf(path, code) });
        watchInputs();
      }
      const compiled = compiler.compile(path, code);
      if (isWatchingBundle) for (const input of compiler.inputs) this.addWatchFile(input);
      return compiled;
    },
  };
}

/** The file behind a module id, if it is the user's TypeScript. */
function sourcePathOf(id: string): string | undefined {
  const [file = "", query = ""] = withForwardSlashes(id).split("?");
  const isSource = /\.[cm]?tsx?$/.test(file) && !file.includes("/node_modules/") && !file.startsWith("\0");
  return isSource && !/(^|&)(raw|url)\b/.test(query) ? file : undefined;
}

function needsCompiling(id: string, code: string): boolean {
  const path = sourcePathOf(id);
  return path !== undefined && hasDecorators(path, code);
}
