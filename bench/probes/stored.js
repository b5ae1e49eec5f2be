// What a run adds to the database, in pages that are in use.
import { execFileSync } from "node:child_process";
import { openApp, options, report, workFor } from "./probe.js";

// In a process of its own, since two copies of SQLite in one process would break each other's locks.
const SIZE = `const database = new (require("node:sqlite").DatabaseSync)(process.argv[1], { readOnly: true });
const pragma = (name) => database.prepare("PRAGMA " + name).get()[name];
String((pragma("page_count") - pragma("freelist_count")) * pragma("page_size"))`;
const size = () => Number(execFileSync(process.execPath, ["--no-warnings", "-p", SIZE, options.path]));

const app = await openApp();
async function runAndReadBack() {
  const { once, verify } = workFor(app);
  await once();
  verify(await app.readBack());
}

await runAndReadBack();
const before = size();
for (let run = 0; run < options.runs; run++) await runAndReadBack();
report({ bytes: (size() - before) / options.runs });
