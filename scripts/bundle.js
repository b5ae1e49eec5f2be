// Bundles the packages into `dist/`: one file for each public entry, with shared code in chunks.
// It expects the declarations that `tsc -b` writes.
import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import { bundleCode } from "./bundle-code.js";
import { bundleStudio } from "./bundle-studio.js";
import { bundleWorkflow } from "./bundle-workflow.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { dependencies, peerDependencies = {} } = JSON.parse(readFileSync("package.json", "utf8"));
const external = Object.keys({ ...dependencies, ...peerDependencies });
const isExternal = (id) =>
  id.startsWith("node:") || external.some((name) => id === name || id.startsWith(`${name}/`));

/** The public entries, as `package/path` under `packages/<package>/src`. */
const ENTRIES = {
  index: "runtime/entries/index",
  dto: "runtime/entries/dto",
  memory: "runtime/entries/memory",
  models: "runtime/entries/models",
  units: "runtime/entries/units",
  mcp: "adapters/entries/mcp",
  sqlite: "adapters/entries/sqlite",
  postgres: "adapters/entries/postgres",
  rag: "adapters/entries/rag",
  otel: "adapters/entries/otel",
  http: "adapters/entries/http",
  a2a: "adapters/entries/a2a",
  agentcompose: "agentcompose/entries/agentcompose",
  temporal: "adapters/entries/temporal",
  testing: "testing/index",
  compiler: "compiler/entries/compiler",
  eslint: "eslint-plugin/index",
  vite: "compiler/entries/vite",
  transformer: "compiler/entries/transformer",
};

/** `agboss/register`, which has no types, and the module that it hands to Node by URL. */
const LOADER = { register: "compiler/entries/register", loader: "compiler/hosts/register/loader" };

/** What `agboss studio` starts: the thread that builds, and the process that runs the project's code. */
const STUDIO = { "studio-builder": "cli/studio/builder/main", "studio-host": "cli/studio/host/main" };

/** The command loads it from beside a project's own agboss. No app imports it. */
const RECORDER = { recorder: "runtime/recordings/record" };

/** The optional features, which built classes import. They have no types, and users do not import them. */
const COMPILED = Object.fromEntries(
  readdirSync("packages/runtime/src/compiled").map((file) => {
    const name = `compiled/${basename(file, ".ts")}`;
    return [name, `runtime/${name}`];
  }),
);

const located = (entries, folder, extension) =>
  Object.fromEntries(
    Object.entries(entries).map(([name, path]) => [
      name,
      `packages/${path.replace("/", `/${folder}/`)}${extension}`,
    ]),
  );

/** A hash of everything that decides what a build writes. */
function sourceHash() {
  const hash = createHash("sha256");
  for (const folder of ["packages/core/src", "packages/compiler/src"]) {
    const files = readdirSync(folder, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
    for (const file of files.sort()) hash.update(readFileSync(join(folder, file)));
  }
  return hash.digest("hex").slice(0, 16);
}

const define = { AGBOSS_SOURCE_HASH: JSON.stringify(sourceHash()) };

/** tsserver loads a plugin by `require`, on a Node that may not take an ES module, and expects a function. */
async function bundleEditorPlugin() {
  await build({
    stdin: {
      contents: `module.exports = require("./packages/compiler/src/entries/editor.ts").default;`,
      resolveDir: ".",
    },
    outfile: "dist/editor.cjs",
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    banner: { js: '"use strict";' },
    external,
    define,
    logLevel: "warning",
  });
}

/** These classes are exported only as types. The plugin forgets that of a class which lies in a shared chunk. */
const typeOnlyClasses = {
  name: "type-only-classes",
  generateBundle(_options, { "index.d.ts": index }) {
    index.code = index.code.replace(/^export \{.*/gm, (line) =>
      line.replace(/[\w$]+ as (StoreProvider|ValueProvider)\b/g, "type $&"),
    );
  },
};

async function bundleTypes() {
  const bundle = await rollup({
    input: located(ENTRIES, "dist", ".d.ts"),
    external: isExternal,
    plugins: [
      { name: "workspace", resolveId: (id) => (id.startsWith("@agboss/") ? declarationsOf(id) : null) },
      dts(),
      typeOnlyClasses,
    ],
    // Such as a type that entries share and none exports, which a user's own declarations could not name.
    onLog: (level, log, handle) => handle(level === "warn" ? "error" : level, log),
  });
  await bundle.write({
    dir: "dist",
    entryFileNames: "[name].d.ts",
    chunkFileNames: "chunks/[name]-[hash].d.ts",
  });
}

function declarationsOf(id) {
  const [, name, file = "index"] = id.split("/");
  return resolve("packages", name, "dist", `${file}.d.ts`);
}

/** Bundled libraries keep their licences. */
function writeNotices(inputs) {
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `${name} ${version}\n\n${readFileSync(join(folder, licence), "utf8")}`;
  });
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices.join("\n---\n\n"));
}

const code = {
  ...ENTRIES,
  cli: "cli/main",
  ...COMPILED,
  ...RECORDER,
  ...LOADER,
  ...STUDIO,
};

rmSync("dist", { recursive: true, force: true });
const [inputs, ofWorkflow, ofStudio] = await Promise.all([
  bundleCode(located(code, "src", ".ts"), { isExternal, define }),
  bundleWorkflow(),
  bundleStudio(),
  bundleTypes(),
  bundleEditorPlugin(),
]);
chmodSync("dist/cli.js", 0o755);
writeNotices([...inputs, ...ofWorkflow, ...ofStudio]);
