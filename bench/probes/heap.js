// The live heap once the memory store is full, and again many runs later.
import { setImmediate } from "node:timers/promises";
import { openApp, options, report, workFor } from "./probe.js";

const { once } = workFor(await openApp());
async function heapAfter(runs) {
  for (let run = 0; run < runs; run++) await once();
  await setImmediate();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

report({ before: await heapAfter(options.warmUpRuns), after: await heapAfter(options.runs) });
