import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CommandError } from "../failure.js";

interface PackageFile {
  readonly files: readonly string[];
  readonly scripts?: unknown;
  readonly devDependencies?: unknown;
  readonly packageManager?: unknown;
}

const PACK = ["pack", "--offline", "--no-update-notifier", "--pack-destination=.", "--loglevel=error"];

/** A tarball of the package in this folder. A copy without scripts is packed: some npm versions always run `prepare`. */
export function pack(root: string): Uint8Array {
  const staging = mkdtempSync(join(tmpdir(), "agboss-pack-"));
  try {
    const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as PackageFile;
    const { scripts, devDependencies, packageManager, ...kept } = manifest;
    writeFileSync(join(staging, "package.json"), `${JSON.stringify(kept, undefined, 2)}\n`);
    const entries = ["LICENSE", "README.md", ...kept.files.map((pattern) => pattern.replace(/\/?\*.*$/, ""))];
    for (const entry of entries.filter((one) => one !== "" && existsSync(join(root, one)))) {
      cpSync(join(root, entry), join(staging, entry), { recursive: true });
    }

    const { error, stderr } = spawnSync("npm", PACK, {
      cwd: staging,
      encoding: "utf8",
      shell: process.platform === "win32",
    });
    const tarball = readdirSync(staging).find((file) => file.endsWith(".tgz"));
    if (tarball) return readFileSync(join(staging, tarball));
    throw new CommandError(`npm could not pack this copy of agboss: ${error?.message ?? stderr.trim()}`, {
      fix: "Add --agboss with a tarball or a git URL of agboss.",
    });
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
