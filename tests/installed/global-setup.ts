import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    /** A folder outside the checkout, which is removed after the last test. */
    scratch: string;
    tarball: string;
  }
}

/** Packs the checkout, as it is built now, once for all the tests that install it. */
export default function setup(project: TestProject) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "agboss-installed-")));
  const copy = join(scratch, "checkout");
  cpSync(fileURLToPath(new URL("../..", import.meta.url)), copy, {
    recursive: true,
    filter: (path) => ![".git", ".turbo", "node_modules"].includes(basename(path)),
  });
  // npm 10 runs `prepare` even with --ignore-scripts, and that would rebuild dist/ under other tests.
  const manifest = JSON.parse(readFileSync(join(copy, "package.json"), "utf8"));
  delete manifest.scripts.prepare;
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest, undefined, 2));

  const packed = execFileSync("npm", ["pack", "--json", "--ignore-scripts"], {
    cwd: copy,
    encoding: "utf8",
    shell: process.platform === "win32",
  });
  project.provide("scratch", scratch);
  project.provide("tarball", join(copy, JSON.parse(packed)[0].filename));
  return () => rm(scratch, { recursive: true, force: true });
}
