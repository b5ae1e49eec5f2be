// Prints the mean milliseconds of one run, after a warm-up. Every result is verified.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { createApp } from "agboss";

const WARM_UP_MS = 2000;
const MEASURE_MS = 2000;

const [directory, kind, size] = process.argv.slice(2);
const count = Number(size);
const { Bench, Start } = await import(pathToFileURL(`${directory}/dist/bench.js`).href);
const app = await createApp(Bench);
const input =
  kind === "chain" ? { count: 0 } : Array.from({ length: count }, (_unused, index) => ({ count: index }));
const isRight = (output) =>
  kind === "chain"
    ? output.count === count
    : output.length === count && output.every((item, index) => item.count === index + 1);

async function meanOver(milliseconds) {
  const began = performance.now();
  let runs = 0;
  for (; performance.now() - began < milliseconds; runs++)
    assert.ok(isRight((await app.execute(Start, input)).output));
  return (performance.now() - began) / runs;
}

await meanOver(WARM_UP_MS);
console.log(await meanOver(MEASURE_MS));
await app.close();
