// `npm run bench`. Each sample is a fresh process, the measures take turns, and the median is reported.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { branches, buildProject, chain, fanOut } from "./projects.js";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const STEPS = 100;

const wide = buildProject("fan-out", fanOut(10_000));
const branching = buildProject("branches", branches(60));
const measures = {
  syncChain: ["runs", buildProject("sync-chain", chain(STEPS, false)), "chain", STEPS],
  asyncChain: ["runs", buildProject("async-chain", chain(STEPS, true)), "chain", STEPS],
  thousand: ["runs", wide, "items", 1000],
  tenThousand: ["runs", wide, "items", 10_000],
  agboss: ["check", branching, "agboss"],
  typescript: ["check", branching, "typescript"],
};

const samples = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
for (let round = 1; round <= ROUNDS; round++) {
  console.error(`Round ${round} of ${ROUNDS}`);
  for (const [name, [script, ...args]] of Object.entries(measures)) {
    const path = fileURLToPath(new URL(`measures/${script}.js`, import.meta.url));
    samples[name].push(
      Number(execFileSync(process.execPath, [path, ...args.map(String)], { encoding: "utf8" })),
    );
  }
}

const median = (name) => samples[name].toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)];
const perStep = (name) => `${((median(name) * 1000) / STEPS).toFixed(1)} µs a step`;
const milliseconds = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
for (const [work, figure] of [
  ["Chain of 100 actions that return at once", perStep("syncChain")],
  ["Chain of 100 async actions", perStep("asyncChain")],
  ["Launch over 1,000 items", milliseconds(median("thousand"))],
  [
    "Launch over 10,000 items",
    `${milliseconds(median("tenThousand"))}, ${(median("tenThousand") / median("thousand")).toFixed(1)} times that`,
  ],
  ["60 two-way branches: TypeScript's own check", milliseconds(median("typescript"))],
  ["60 two-way branches: agboss check, beyond that", milliseconds(median("agboss") - median("typescript"))],
]) {
  console.log(work.padEnd(50), figure);
}
