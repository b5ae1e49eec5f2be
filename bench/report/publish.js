import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { chart } from "./chart.js";
import { readResults } from "./figures.js";
import { comparisonTable, conditions, headlineTable, targetTable } from "./tables.js";

const [START, END] = ["<!-- bench:start -->", "<!-- bench:end -->"];

async function writeFormatted(filepath, text) {
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}

async function writeBetweenMarkers(path, ...blocks) {
  const text = readFileSync(path, "utf8");
  const [start, end] = [text.indexOf(START), text.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`${path} needs the markers ${START} and ${END}.`);
  await writeFormatted(path, [text.slice(0, start) + START, ...blocks, text.slice(end)].join("\n\n"));
}

/** Adds the `taken` results to those in results.json, and writes the chart and the tables from them all. */
export async function publish(root, measures, taken) {
  const path = join(root, "bench/results.json");
  const all = { ...(existsSync(path) && JSON.parse(readFileSync(path, "utf8"))), ...taken };
  const results = Object.fromEntries(
    Object.keys(measures).flatMap((name) => (all[name] ? [[name, all[name]]] : [])),
  );
  await writeFormatted(path, JSON.stringify(results));

  const report = readResults(measures, results);
  mkdirSync(join(root, "docs/images"), { recursive: true });
  writeFileSync(join(root, "docs/images/performance.svg"), chart(report));
  await writeBetweenMarkers(
    join(root, "docs/performance.md"),
    "![The main figures of the table below, on logarithmic scales](images/performance.svg)",
    comparisonTable(report),
    "### Targets",
    targetTable(report),
    conditions(results),
  );
  await writeBetweenMarkers(join(root, "README.md"), headlineTable(report));
}
