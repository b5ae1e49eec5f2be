import { once } from "node:events";
import { basename, join } from "node:path";
import { Worker } from "node:worker_threads";
import { type FetchHandler, listen, ListenError, type Listening } from "@agboss/agentcompose";
import { locateProject } from "@agboss/compiler/light";
import { printDiagnostics } from "../diagnostics/print.js";
import { CommandError, UsageError } from "../failure.js";
import type { AppOptions, CallerOptions, ProjectOptions, StartOptions, VariantOptions } from "../options.js";
import { BuiltProject, builtProject } from "../project/built-project.js";
import { isOnTemporal, RESTART_WORKERS } from "../project/engine.js";
import { readExecution } from "../run/run.js";
import { stderr, stdout } from "../terminal/output.js";
import { printable } from "../terminal/printable.js";
import type { BuilderOptions, BuilderReport, BuildReport } from "./builder/reports.js";
import { installationOf } from "./installation.js";
import { Apps } from "./server/apps.js";
import { handlerOf } from "./server/handler.js";
import { LiveState } from "./server/live-state.js";

const DEFAULT_PORT = 4747;

export interface StudioOptions
  extends
    ProjectOptions,
    AppOptions,
    VariantOptions,
    Pick<CallerOptions, "tenant">,
    Pick<StartOptions, "execution"> {
  readonly port?: number;
}

/** Serves the page until Ctrl-C. Builds happen in a thread and the project's code in a process, so neither can stall it. */
export async function studio(options: StudioOptions): Promise<void> {
  const { project, app, env, profile, tenant } = options;
  const execution = await readExecution(options);
  const location = locateProject(project);
  // This fails as every other command does.
  if (!location.exists) await builtProject(options);

  const { dist } = installationOf(import.meta.url);
  const state = new LiveState(basename(location.directory));
  const apps = new Apps({ app, env, profile, tenant, execution }, (next) => state.update({ app: next }));
  const server = await serve(handlerOf(state, apps, join(dist, "studio")), options.port);
  const workerData: BuilderOptions = { project, app, profile };
  const builder = new Worker(join(dist, "studio-builder.js"), {
    workerData,
    resourceLimits: { stackSizeMb: 4 },
  });
  const builderEnded = once(builder, "exit");
  stdout.line(`The studio is at ${server.url}`);

  function onBuild({ result, problems, model, failure, runnable }: BuildReport): void {
    printDiagnostics(result, { to: stderr });
    if (failure) stderr.line(printable(failure.message));
    const models = runnable ? { built: model, draft: undefined } : model && { draft: model };
    state.update({ isBuilding: false, problems, failure, ...models });
    if (!runnable) return;
    apps.replace(runnable);
    const built = new BuiltProject(runnable.directory, runnable, runnable.manifest);
    if (isOnTemporal(built, app)) stderr.line(RESTART_WORKERS);
  }

  try {
    await new Promise<void>((resolve, reject) => {
      for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve());
      builderEnded.then(() => resolve(), reject);
      builder.on("message", (report: BuilderReport) => {
        if (report.type === "began") state.update({ isBuilding: true });
        else if (report.type === "failed") state.update({ isBuilding: false, failure: report.failure });
        else if (report.isUsage && report.failure && !state.current.built) {
          reject(new UsageError(report.failure.message, report.failure));
        } else onBuild(report);
      });
    });
  } finally {
    // A build under way finishes first, so no output is left half written.
    builder.removeAllListeners("message").postMessage("stop");
    await Promise.allSettled([server.close(0), apps.close(), builderEnded]);
  }
}

async function serve(handler: FetchHandler, port: number | undefined): Promise<Listening> {
  try {
    return await listen(handler, { port: port ?? DEFAULT_PORT });
  } catch (error) {
    if (!(error instanceof ListenError)) throw error;
    if (port === undefined) return serve(handler, 0);
    throw new CommandError(error.message);
  }
}
