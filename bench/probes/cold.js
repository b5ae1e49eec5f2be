// From the start of the process to the first verified result. Without an app, this is bare Node.
import { cpuMs, openApp, options, peakRssBytes, report, workFor } from "./probe.js";

if (options.app) await workFor(await openApp()).once();
report({ wall: performance.now(), cpu: cpuMs(), rss: peakRssBytes() });
