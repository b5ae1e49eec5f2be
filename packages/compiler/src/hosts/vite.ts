import { resolve } from "node:path";
import { locateProject, withForwardSlashes } from "../project/locate.js";
import { FileCompiler } from "./file-compiler.js";

export interface VitePluginOptions {
  /** A tsconfig file, or a folder with one, relative to Vite's root. By default, that root. */
  readonly project?: string;
}

/** The part of Vite's plugin interface that is used, so that these types do not depend on Vite's version. */
export interface VitePlugin {
  readonly name: string;
  readonly enforce: "pre";
  configResolved(config: { readonly root: string }): void;
  watchChange(): void;
  transform(code: string, id: string): { code: string; map: string } | undefined;
}

/** Compiles components for Vite and Vitest: `plugins: [agboss()]`. */
export function agboss(options: VitePluginOptions = {}): VitePlugin {
  let compiler: FileCompiler | undefined;
  return {
    name: "agboss",
    enforce: "pre",
    configResolved({ root }) {
      const location = locateProject(resolve(root, options.project ?? "."));
      if (!location.exists) {
        throw new Error(
          `[config.missing-tsconfig] agboss/vite found no ${location.configFile}. Pass { project } to the plugin.`,
        );
      }
      compiler = new FileCompiler(location);
    },
    watchChange() {
      compiler?.refresh(true);
    },
    transform(code, id) {
      const path = withForwardSlashes(id.replace(/\?.*$/, ""));
      if (!compiler || !/\.[cm]?tsx?$/.test(path) || path.includes("/node_modules/") || id.startsWith("\0"))
        return undefined;
      return compiler.compile(path, code);
    },
  };
}
