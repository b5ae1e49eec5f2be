// One cold check of a project, by agboss or by TypeScript alone, loading included.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { options, report, timed } from "./probe.js";

const require = createRequire(`${options.project}/`);
const checkers = {
  async agboss() {
    const { check } = await import(pathToFileURL(require.resolve("agboss/compiler")).href);
    assert.deepEqual(check({ project: options.project }).diagnostics, []);
  },
  typescript() {
    const ts = require("typescript");
    const config = ts.getParsedCommandLineOfConfigFile(`${options.project}/tsconfig.json`, {}, ts.sys);
    // As `tsc` itself does.
    const host = {
      ...ts.createCompilerHost(config.options),
      jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
    };
    assert.equal(
      ts.getPreEmitDiagnostics(ts.createProgram(config.fileNames, config.options, host)).length,
      0,
    );
  },
};
report(await timed(checkers[options.checker]));
