// Many runs at once against the scripted server, each lane starting a new run as its last one ends.
import { openApp, options, repeat, report, workFor } from "./probe.js";

const MOST_SERVER_LOAD = 0.75;
const serverUsage = async () => (await fetch(new URL("/usage", options.url))).json();

const { once } = workFor(await openApp());
await repeat(once, options.warmUpMs, options.lanes);
const before = await serverUsage();
const { wall, cpu, runs } = await repeat(once, options.measureMs, options.lanes);
const after = await serverUsage();

const calls = after.calls - before.calls;
if (calls !== 2 * runs) throw new Error(`${runs} runs made ${calls} model calls, and not two each.`);
const serverLoad = (after.cpu - before.cpu) / (wall * runs);
if (serverLoad > MOST_SERVER_LOAD) {
  throw new Error(`The server took ${Math.round(serverLoad * 100)}% of a core, so it may have set the pace.`);
}
report({ rate: 1000 / wall, cpu, serverLoad });
