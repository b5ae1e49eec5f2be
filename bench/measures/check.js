// Prints the milliseconds of one cold check, by agboss or by TypeScript alone, loading included.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const [directory, checker] = process.argv.slice(2);
const began = performance.now();
if (checker === "agboss") {
  const { check } = await import("agboss/compiler");
  assert.deepEqual(check({ project: directory }).diagnostics, []);
} else {
  const ts = createRequire(import.meta.url)("typescript");
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(
    `${directory}/tsconfig.json`,
    {},
    ts.sys,
  );
  // As `tsc` itself does.
  const host = {
    ...ts.createCompilerHost(options),
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
  };
  assert.equal(ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options, host)).length, 0);
}
console.log(performance.now() - began);
