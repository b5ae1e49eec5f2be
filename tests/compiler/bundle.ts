import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type BuildOptions, buildSync } from "esbuild";
import { onTestFinished } from "vitest";
import { REPOSITORY } from "../support/project.js";

/** Bundles `main` as a minified ES module, in a folder of its own where only its externals are installed. */
export function bundleAlone(main: string, options: BuildOptions) {
  const directory = mkdtempSync(join(tmpdir(), "agboss-bundle-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  mkdirSync(join(directory, "node_modules"));
  for (const name of options.external ?? []) {
    const installed = realpathSync(join(REPOSITORY, "node_modules", name));
    symlinkSync(installed, join(directory, "node_modules", name), "junction");
  }
  const outfile = join(directory, "app.mjs");
  buildSync({
    entryPoints: [main],
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    ...options,
  });
  return { directory, outfile };
}
