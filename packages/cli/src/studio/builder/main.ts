// The thread that builds the project after every change, and reports what there is to draw.
import { parentPort, workerData } from "node:worker_threads";
import { type BuildResult, type Outline, watch } from "@agboss/compiler";
import { currentRecord, locateProject } from "@agboss/compiler/light";
import { known } from "@agboss/core";
import { UsageError } from "../../failure.js";
import { BuiltProject } from "../../project/built-project.js";
import { asFailure } from "../refusal.js";
import { modelOf } from "./model.js";
import { problemsOf } from "./problems.js";
import type { BuilderOptions, BuilderReport, BuildReport } from "./reports.js";

const options = workerData as BuilderOptions;
const port = known(parentPort ?? undefined, "the builder's port");
const location = locateProject(options.project);
const { directory } = location;
const send = (report: BuilderReport): void => port.postMessage(report);

function reportOf(result: BuildResult, outline: Outline | undefined): BuildReport {
  const report = { type: "built", result, problems: problemsOf(result.diagnostics, outline) } as const;
  if (!outline) return report;
  // A good build has no record if a file changed meanwhile. Another build then follows.
  const record = result.ok ? currentRecord(location) : undefined;
  const project = record
    ? new BuiltProject(directory, record)
    : new BuiltProject(
        directory,
        { modules: outline.modules.map((one) => ({ ...one, file: "" })) },
        outline.manifest,
      );
  try {
    const runnable = record && { directory, modules: record.modules, manifest: project.manifest };
    return { ...report, model: modelOf(project, outline, options), runnable };
  } catch (error) {
    // Errors can leave gaps that nothing can be drawn across, and the problems say why.
    if (!result.ok) return report;
    return { ...report, failure: asFailure(error, directory), isUsage: error instanceof UsageError };
  }
}

const stopped = new AbortController();
port.once("message", () => stopped.abort());
await watch({
  project: options.project,
  signal: stopped.signal,
  onBegin: () => send({ type: "began" }),
  onBuild: (result, outline) => send(reportOf(result, outline())),
  onFailure: (error) => send({ type: "failed", failure: asFailure(error, directory) }),
  onIdle: () => undefined,
});
port.close();
