import { known } from "@agboss/core";
import type { App, RunDetails, RunSummary } from "@agboss/runtime";
import { UsageError } from "../failure.js";
import type { AppOptions, CallerOptions, JsonOptions, ProjectOptions, VariantOptions } from "../options.js";
import { type BuiltProject, builtProject } from "../project/built-project.js";
import type { IfMissing } from "../project/default-store.js";
import { isOnTemporal, RESTART_WORKERS } from "../project/engine.js";
import { loadApp } from "../project/load-app.js";
import { profileFor } from "../project/profile.js";
import { type Module, select } from "../project/selection.js";
import { divertStdout, stderr, stdout } from "../terminal/output.js";
import { Report } from "./report.js";
import { isCoded } from "./run-failure.js";
import { InterruptedError, Supervisor } from "./supervisor.js";

export type SessionOptions = ProjectOptions & AppOptions & VariantOptions & JsonOptions & CallerOptions;

/** One command's use of the project's app. */
export class Session {
  readonly supervisor = new Supervisor(() =>
    this.isOnTemporal
      ? "Temporal's workers go on with whatever was left unfinished."
      : "`agboss runs recover` continues whatever was left unfinished.",
  );

  constructor(
    readonly project: BuiltProject,
    readonly options: SessionOptions,
    readonly report: Report,
  ) {}

  get app(): App {
    return known(this.supervisor.app, "an open app");
  }

  get caller(): Pick<CallerOptions, "owner" | "tenant"> {
    const { owner, tenant } = this.options;
    return { ...(owner !== undefined && { owner }), ...(tenant !== undefined && { tenant }) };
  }

  /** What an app can be made from: the application, or else each workflow. */
  get roots(): readonly Module[] {
    const { application, workflows } = select(this.project, this.options.app);
    return application ? [application] : workflows;
  }

  /** Whether workers drive the runs, so that none depends on this process. */
  get isOnTemporal(): boolean {
    return isOnTemporal(this.project, this.options.app);
  }

  /** Closes the app that was open. Without a root, any will do: they share the store. */
  async open(
    root = known(this.roots[0], "a root"),
    ifMissing: IfMissing = "empty",
    { recover = false, isWorker = false } = {},
  ): Promise<App> {
    const { supervisor } = this;
    const profile = profileFor(this.project, root, this.roots, this.options.profile);
    await this.close();
    if (this.project.isNew && !isWorker && this.isOnTemporal) stderr.line(RESTART_WORKERS);
    return (supervisor.app = await supervisor.unlessInterrupted(() =>
      loadApp(this.project, root, ifMissing, { ...this.options, profile, recover }),
    ));
  }

  /** Opens the app that can continue a stored run. */
  async openFor<Run extends RunSummary>(find: () => Promise<Run | undefined>): Promise<Run | undefined> {
    await this.open();
    const run = await find();
    const other = this.roots.slice(1).find(({ name }) => name === run?.workflow);
    if (other) await this.open(other);
    return run;
  }

  /** The run that is running or paused on a thread, whoever owns it. */
  async activeRun(thread: string): Promise<RunDetails | undefined> {
    const { runs } = this.app;
    const { tenant } = this.options;
    for (const status of ["paused", "running"] as const) {
      const [run] = (await runs.list({ thread, tenant, status, limit: 1 })).items;
      if (run) return runs.get(run.executionId, { tenant });
    }
    return undefined;
  }

  async close(): Promise<void> {
    const { supervisor } = this;
    try {
      if (supervisor.app) await supervisor.unlessStalled(supervisor.app.close());
    } finally {
      supervisor.app = undefined;
    }
  }
}

/**
 * Does a command's work with the project's app, prints how that ended, and ends the process, whatever the project's
 * code has left open. `prepare` comes before the build, so that a mistake in the input is reported at once.
 */
export async function inSession<Prepared = undefined>(
  options: SessionOptions,
  work: (session: Session, prepared: Prepared) => Promise<void>,
  prepare?: () => Promise<Prepared>,
): Promise<never> {
  const report = new Report(options);
  try {
    const prepared = (await prepare?.()) as Prepared;
    const session = new Session(await builtProject(options), options, report);
    if (options.json) divertStdout();
    await work(session, prepared).catch((error: unknown) => {
      report.failure(session.supervisor.app ? asUsage(error) : error);
    });
    await session.close();
    // A promise that the project's code let fall is only noticed on a later turn of the event loop.
    await new Promise(setImmediate);
    const { interruption } = session.supervisor;
    if (interruption instanceof InterruptedError) process.exitCode = interruption.exitCode;
    else if (interruption) throw interruption;
  } catch (error) {
    report.failure(error);
  }
  await Promise.all([stdout.flushed(), stderr.flushed()]);
  process.exit();
}

/** An option that an open app refuses came from the command line. */
function asUsage(error: unknown): unknown {
  const isUsage = isCoded(error) && error.code === "option.invalid" && error.executionId === undefined;
  return isUsage ? new UsageError(error.message, { code: error.code }) : error;
}
