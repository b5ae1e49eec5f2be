// One cold build of a large project by the real command, with no earlier output. Loading is included.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { cpuMs, options, peakRssBytes } from "./probe.js";

const { project, builder } = options;
const require = createRequire(`${project}/`);
const COMMANDS = {
  agboss: [join(dirname(require.resolve("agboss/package.json")), "dist/cli.js"), "build"],
  tsc: [require.resolve("typescript/bin/tsc")],
};

function modulesIn(folder, extension) {
  return readdirSync(folder, { recursive: true })
    .flatMap((path) => (path.endsWith(extension) ? [path.slice(0, -extension.length)] : []))
    .sort();
}

function verify() {
  const sources = modulesIn("src", ".ts");
  assert.deepEqual(modulesIn("dist", ".js"), sources);
  assert.deepEqual(modulesIn("dist", ".js.map"), sources);
  const { components } = JSON.parse(readFileSync(".agboss/manifest.json", "utf8"));
  // Every source but the settings holds one component.
  assert.equal(Object.keys(components).filter((id) => id.includes("/src/")).length, sources.length - 1);
}

process.chdir(project);
// Plain `tsc` cannot generate the types, so it is given those of an earlier build.
for (const output of builder === "agboss" ? ["dist", ".agboss"] : ["dist"]) {
  rmSync(output, { recursive: true, force: true });
}
const began = { wall: performance.now(), cpu: cpuMs() };
process.on("exit", (code) => {
  const figures = { wall: performance.now() - began.wall, cpu: cpuMs() - began.cpu, peak: peakRssBytes() };
  assert.equal(code, 0);
  verify();
  writeSync(1, `\n${JSON.stringify(figures)}\n`);
});
process.argv = [process.execPath, ...COMMANDS[builder]];
await import(pathToFileURL(process.argv[1]).href);
