// The bytes of a bundle's files that are loaded to finish one run.
import { statSync } from "node:fs";
import { registerHooks } from "node:module";
import { pathToFileURL } from "node:url";
import { openApp, options, report, workFor } from "./probe.js";

const folder = new URL(".", pathToFileURL(options.app)).href;
let loaded = 0;
registerHooks({
  load(url, context, nextLoad) {
    if (url.startsWith(folder)) loaded += statSync(new URL(url)).size;
    return nextLoad(url, context);
  },
});
await workFor(await openApp()).once();
report({ loaded });
