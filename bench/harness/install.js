// The two folders that contenders run in: one with the peers, and one with agboss as a user installs it.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { BENCH, GENERATED, ROOT } from "./paths.js";
import { execute } from "./processes.js";

export const PEER_PACKAGES = JSON.parse(readFileSync(join(BENCH, "peers.json"), "utf8"));

export const hashOf = (content) => createHash("sha256").update(content).digest("hex");

/** Does `work`, unless it last succeeded in that folder with the same `stamp`. */
export function unlessDone(folder, stamp, work) {
  const file = join(folder, ".stamp");
  if (existsSync(file) && readFileSync(file, "utf8") === stamp) return;
  rmSync(file, { force: true });
  work();
  writeFileSync(file, stamp);
}

const npm = (node, cwd, ...args) =>
  execute("npm", [...args, "--ignore-scripts", "--loglevel=error"], {
    cwd,
    env: { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` },
  });

function install(node, name, manifest, stamp) {
  const folder = join(GENERATED, name);
  mkdirSync(folder, { recursive: true });
  unlessDone(folder, stamp, () => {
    console.error(`Installing into bench/.generated/${name}`);
    writeFileSync(
      join(folder, "package.json"),
      JSON.stringify({ private: true, type: "module", ...manifest }),
    );
    // npm would keep a package whose version has not changed.
    rmSync(join(folder, "node_modules/agboss"), { recursive: true, force: true });
    npm(node, folder, "install", "--no-package-lock", "--no-audit", "--no-fund", "--prefer-offline");
  });
  rmSync(join(folder, "contenders"), { recursive: true, force: true });
  cpSync(join(BENCH, "contenders"), join(folder, "contenders"), { recursive: true });
  return { folder, stamp };
}

export const installPeers = (node) =>
  install(node, "peers", PEER_PACKAGES, hashOf(JSON.stringify(PEER_PACKAGES)));

export function installAgboss(node) {
  // From a copy without scripts, since npm 10 runs `prepare` even with --ignore-scripts.
  const copy = join(GENERATED, "pack");
  rmSync(copy, { recursive: true, force: true });
  const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const pattern of manifest.files) {
    const path = pattern.replace(/\/\*\*$/, "");
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  }
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  const [{ filename, integrity }] = JSON.parse(npm(node, copy, "pack", "--json"));
  return install(node, "user", { dependencies: { agboss: `file:../pack/${filename}` } }, integrity);
}
