import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { EVERYONE } from "../harness/contenders.js";
import { GENERATED, ROOT } from "../harness/paths.js";
import { agent } from "../projects.js";
import { under } from "../report/targets.js";

const external = ["undici"];
/** Texts that survive minifying, and that only these parts have. */
const MARKS = {
  compiler: ["createProgram", "getTypeChecker"],
  MCP: ["modelcontextprotocol", "tools/call"],
  SQLite: ["libsql", "agboss_journal"],
};

const textOf = (files) => files.map((file) => readFileSync(file, "utf8")).join();

function countUnwanted({ outputs }) {
  const names = readdirSync(join(ROOT, "dist"), { recursive: true }).filter((name) => name.endsWith(".js"));
  const shipped = textOf(names.map((name) => join(ROOT, "dist", name)));
  const lost = Object.values(MARKS)
    .flat()
    .find((mark) => !shipped.includes(mark));
  if (lost) throw new Error(`The package no longer has "${lost}", so the bundle cannot be checked for it.`);

  const bundle = textOf(Object.keys(outputs).map((file) => join(GENERATED, file)));
  const unwanted = Object.keys(MARKS).filter((part) => MARKS[part].some((mark) => bundle.includes(mark)));
  for (const part of unwanted) console.error(`  The bundle holds ${part} code`);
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
      label: "Minified one-agent app, without undici",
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
        return count === 0 ? "none" : `${count} of the three`;
      },
      isReached: (of) => of.median("bundle", "agboss", "unwanted") === 0,
    },
  ],
};
