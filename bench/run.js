// `npm run bench -- [--quick] [measure…]`. docs/performance.md has the method.
import { availableParallelism, cpus } from "node:os";
import { format } from "prettier";
import { PEER_PACKAGES } from "./harness/install.js";
import { findNode } from "./harness/node.js";
import { ROOT } from "./harness/paths.js";
import { takeRounds } from "./harness/rounds.js";
import { Stage } from "./harness/stage.js";
import { MEASURES } from "./measures/index.js";
import { readResults } from "./report/figures.js";
import { publish } from "./report/publish.js";
import { comparisonTable, targetTable } from "./report/tables.js";

const args = process.argv.slice(2);
const isQuick = args.includes("--quick");
const chosen = args.filter((arg) => arg !== "--quick");
const known = Object.keys(MEASURES);

let node;
try {
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new Error(`"${unknown}" is neither --quick nor a measure. The measures are ${known.join(", ")}.`);
  }
  node = findNode();
} catch ({ message }) {
  console.error(message);
  process.exit(2);
}

const stage = new Stage({ node: node.path, isQuick });
const conditions = {
  date: new Date().toISOString().slice(0, 10),
  machine: `${availableParallelism()} cores (${cpus()[0]?.model.trim()})`,
  node: node.version.slice(1),
  peers: PEER_PACKAGES.dependencies,
};
const taken = {};
const failed = [];
for (const name of known.filter((each) => chosen.length === 0 || chosen.includes(each))) {
  console.error(`Measuring ${name}, ${Math.round(process.uptime())} s in`);
  try {
    const figures = await takeRounds(MEASURES[name], stage);
    const entries = Object.values(figures).flatMap(Object.values);
    if (entries.every((entry) => entry.failed))
      throw new Error("No sample succeeded, so its last results stay.");
    if (entries.some((entry) => entry.failed)) failed.push(name);
    taken[name] = { ...conditions, figures };
    // After each measure, so that an interrupted run keeps what it has.
    if (!isQuick) await publish(ROOT, MEASURES, taken);
  } catch ({ message }) {
    console.error(`${name} failed: ${message}`);
    failed.push(name);
  }
}

const report = readResults(MEASURES, taken);
console.log(await format(`${comparisonTable(report)}\n\n${targetTable(report)}`, { parser: "markdown" }));
if (isQuick) console.log("This was a smoke run, with less work and no warm-up. Its figures mean nothing.");
console.error(`Done in ${Math.round(process.uptime())} s`);
if (failed.length > 0) {
  console.error(
    `Some samples failed. To take them again: npm run bench -- ${[...new Set(failed)].join(" ")}`,
  );
  process.exitCode = 1;
}
