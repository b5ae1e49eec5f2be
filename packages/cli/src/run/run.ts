import { known } from "@agboss/core";
import type { App, RunResult } from "@agboss/runtime";
import type { AppOptions, JsonOptions, ProjectOptions } from "../options.js";
import { builtProject } from "../project/built-project.js";
import { loadApp } from "../project/load-app.js";
import { stderr, stdout } from "../terminal/output.js";
import { emptyInputFor, findStart, type Target } from "./find-start.js";
import { readInput } from "./read-input.js";
import { Report } from "./report.js";
import { Supervisor } from "./supervisor.js";

export interface RunOptions extends ProjectOptions, AppOptions, JsonOptions {
  readonly input?: string;
  readonly thread?: string;
}

/** Runs a start, prints how that ended, and ends the process, whatever the project's code has left open. */
export async function run(name: string, options: RunOptions): Promise<never> {
  const report = new Report(options);
  try {
    const given = options.input === undefined ? undefined : await readInput(options.input);
    const project = await builtProject(options);
    const target = findStart(project, name, options.app);
    const input = options.input === undefined ? emptyInputFor(project, target) : given;

    if (options.json) process.stdout.write = process.stderr.write.bind(process.stderr);
    const supervisor = new Supervisor();
    const { signal } = supervisor;
    const app = await supervisor.unlessInterrupted(loadApp(project, target.root));
    try {
      const execution = app.execute(startClassOf(app, target), input, { thread: options.thread, signal });
      report.result((await supervisor.unlessStalled(execution)) as RunResult);
    } catch (error) {
      // The reason for a cancellation says more than the cancellation does.
      report.failure(signal.aborted ? withRunDetails(signal.reason as Error, error) : error);
    }
    await supervisor.unlessStalled(app.close());
    // A promise that the project's code let fall is only noticed on a later turn of the event loop.
    await new Promise(setImmediate);
    signal.throwIfAborted();
  } catch (error) {
    report.failure(error);
  }
  await Promise.all([stdout.flushed(), stderr.flushed()]);
  process.exit();
}

function startClassOf({ workflows }: App, target: Target): Parameters<App["execute"]>[0] {
  const workflow = workflows.find(({ name }) => name === target.workflow.name);
  return known(
    workflow?.nodes.find(({ name }) => name === target.node),
    "the start's class",
  ).type;
}

function withRunDetails(reason: Error, cancellation: unknown): Error {
  const { executionId, thread, path, spend } = cancellation as Partial<RunResult>;
  return Object.assign(reason, { executionId, thread, path, spend });
}
