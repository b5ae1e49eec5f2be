import { readFileSync } from "node:fs";
import { join } from "node:path";
import { EVERYONE } from "../harness/contenders.js";
import { GENERATED } from "../harness/paths.js";
import { agent } from "../projects.js";
import { under } from "../report/targets.js";

const external = ["undici"];
const UNWANTED =
  /packages\/(compiler|cli)\/|mcp|modelcontextprotocol|sqlite|libsql|node_modules\/(typescript|ts-morph)\//i;

/** The sources that a bundle may hold code of. In agboss's own files, a comment names each one. */
function sourcesOf({ outputs }) {
  const files = Object.values(outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0),
  );
  const sources = files.flatMap(
    (file) => readFileSync(join(GENERATED, file), "utf8").match(/(?<=^\/\/ )packages\/\S+$/gm) ?? [file],
  );
  if (!sources.some((source) => source.startsWith("packages/runtime/"))) {
    throw new Error("The package's files no longer name their sources, so the bundle cannot be checked.");
  }
  return [...new Set(sources)];
}

function countUnwanted(metafile) {
  const unwanted = sourcesOf(metafile).filter((source) => UNWANTED.test(source));
  for (const source of unwanted) console.error(`  The bundle holds ${source}`);
  return unwanted.length;
}

const size = { case: "bundle", unit: "KB", scale: 1e-3 };

export default {
  rounds: 1,
  seconds: 20,
  entries: (stage) =>
    EVERYONE.map((contender) => ({
      case: "bundle",
      contender,
      async prepare() {
        const app = stage.app(contender, "streaming", ["streaming", agent({ isScripted: false })]);
        const whole = await stage.bundle(app, { external, splitting: false });
        const split = await stage.bundle(app, { external });
        const unwanted = contender === "agboss" ? { unwanted: countUnwanted(whole.metafile) } : {};
        const options = { work: "streamedQuestion", url: await stage.modelUrl() };
        const loadedOf = ({ app }) => stage.sample("loaded", { ...options, app }).loaded;
        return () => ({ whole: loadedOf(whole), loaded: loadedOf(split), ...unwanted });
      },
    })),
  rows: [
    {
      ...size,
      label: "Minified bundle of a one-agent app",
      metric: "whole",
      targets: [under(150)],
      isHeadline: true,
    },
    { ...size, label: "loaded for a run, with code splitting", metric: "loaded", isDetail: true },
  ],
  facts: [
    {
      label: "Compiler, MCP or SQLite code in that bundle",
      target: "none",
      describe(of) {
        const count = of.median("bundle", "agboss", "unwanted");
        return count === 0 ? "none" : `source files: ${count}`;
      },
      isReached: (of) => of.median("bundle", "agboss", "unwanted") === 0,
    },
  ],
};
