// From where bare Node would stop to the first verified result: loading, setting up and one run.
import { openApp, peakRssBytes, report, timed, workFor } from "./probe.js";

const bare = { bareWall: performance.now(), bareRss: peakRssBytes() };
const times = await timed(async () => workFor(await openApp()).once());
report({ ...times, rss: peakRssBytes(), ...bare });
