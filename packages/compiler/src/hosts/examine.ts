import { posix } from "node:path";
import { type Code, entryOf } from "../diagnostics/catalogue/index.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { Locator } from "../diagnostics/problem.js";
import { OUTPUT_FOLDER } from "../project/layout.js";
import type { ProjectLocation } from "../project/locate.js";
import type { Compiled, Project } from "../project/project.js";
import type { Snapshot } from "../project/snapshot.js";
import type { CheckResult } from "./build.js";

/** Compiles and type-checks one project. It writes nothing. */
export function examine(project: Project, snapshot: Snapshot): { result: CheckResult; compiled?: Compiled } {
  const { location } = project;
  const resultOf = (diagnostics: readonly Diagnostic[], notes: readonly string[] = []): CheckResult => ({
    ok: diagnostics.every(({ severity }) => severity !== "error"),
    directory: location.directory,
    diagnostics,
    notes,
  });
  if (snapshot.readFile(location.configFile) === undefined) {
    const message = `There is no ${posix.basename(location.configFile)} in ${location.directory}.`;
    return { result: projectFailure(location, "config.missing-tsconfig", message) };
  }
  try {
    const compiled = project.compile({ snapshot });
    const { config, compilation, typed } = compiled;
    if (config.errors.length > 0) {
      return { result: resultOf(compilation.locate(compilation.fromTypeScript(config.errors))) };
    }
    const patterns = [...config.include, `${OUTPUT_FOLDER}/**/*`].map((one) => JSON.stringify(one));
    const note = `Write \`"include": [${patterns.join(", ")}]\` in ${posix.basename(location.configFile)}, so that editors and tsc see the generated types.`;
    return {
      result: resultOf(
        compilation.locate(compilation.allProblems(typed)),
        config.includesTypes ? [] : [note],
      ),
      compiled,
    };
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes("call stack"))) throw error;
    const message = "Some expression in the project is nested too deeply for TypeScript's stack.";
    return { result: projectFailure(location, "source.too-deep", message) };
  }
}

/** An error about the project as a whole. */
export function projectFailure(
  { directory, configFile }: ProjectLocation,
  code: Code,
  message: string,
): CheckResult {
  const diagnostic = new Locator(directory, () => "").diagnosticOf({
    code,
    severity: "error",
    span: { file: configFile, start: 0, end: 0 },
    message,
    fix: entryOf(code)?.fix,
    related: [],
  });
  return { ok: false, directory, diagnostics: [diagnostic], notes: [] };
}
