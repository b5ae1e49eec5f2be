// One run after another, once warm.
import { openApp, options, repeat, report, workFor } from "./probe.js";

const app = await openApp();
const { once, verify } = workFor(app);
await repeat(once, options.warmUpMs);
const { wall, cpu } = await repeat(once, options.measureMs);
if (options.path) verify(await app.readBack());
report({ wall, cpu });
