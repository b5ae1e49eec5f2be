// One wide run, after five small ones.
import { openApp, peakRssBytes, report, timed, workFor } from "./probe.js";

const app = await openApp();
for (let run = 0; run < 5; run++) await workFor(app, { size: 100 }).once();
report({ ...(await timed(workFor(app).once)), rss: peakRssBytes() });
