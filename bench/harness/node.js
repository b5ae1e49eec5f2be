import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { GENERATED } from "./paths.js";
import { execute } from "./processes.js";

const ADVICE = "Put Node 24 on the PATH, or set AGBOSS_NODE_24 to its executable.";

function asNode24(command) {
  const { stdout } = spawnSync(command, ["-p", "process.version + process.execPath"], { encoding: "utf8" });
  const [, version, path] = /^(v24\.\d+\.\d+)(.+)/.exec(stdout ?? "") ?? [];
  return version && { version, path };
}

/** The `path` and `version` of the Node that every contender runs on. */
export function findNode() {
  const { AGBOSS_NODE_24: chosen, PATH = "" } = process.env;
  if (chosen) {
    const node = asNode24(chosen);
    if (!node) throw new Error(`AGBOSS_NODE_24 is ${chosen}, which is not the executable of Node 24.`);
    return node;
  }

  const prefix = join(GENERATED, "node24");
  const own = join(prefix, "bin/node");
  for (const command of [
    process.execPath,
    ...PATH.split(delimiter).map((folder) => join(folder, "node")),
    own,
  ]) {
    const node = asNode24(command);
    if (node) return node;
  }

  console.error("Installing Node 24 from conda-forge");
  try {
    execute("micromamba", ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", "nodejs=24"]);
  } catch (cause) {
    throw new Error(
      `The peers need Node 24, and micromamba could not install it. ${ADVICE}\n${cause.message}`,
      { cause },
    );
  }
  const node = asNode24(own);
  if (!node) throw new Error(`The Node that micromamba installed in ${prefix} does not run. ${ADVICE}`);
  return node;
}
