// The time of a warm run, and the bytes that it allocates.
import { GCProfiler, getHeapStatistics } from "node:v8";
import { openApp, options, peakRssBytes, repeat, report, workFor } from "./probe.js";

const { once } = workFor(await openApp());
await repeat(once, options.warmUpMs);
const { wall, cpu } = await repeat(once, options.measureMs);

const profiler = new GCProfiler();
profiler.start();
const before = getHeapStatistics().used_heap_size;
const { runs } = await repeat(once, options.measureMs / 4);
let allocated = getHeapStatistics().used_heap_size - before;
for (const { beforeGC, afterGC } of profiler.stop().statistics) {
  allocated += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
}
report({ wall, cpu, allocated: allocated / runs, rss: peakRssBytes() });
