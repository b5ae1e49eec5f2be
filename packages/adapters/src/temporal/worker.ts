import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { Report } from "@agboss/core";
import {
  AgbossError,
  type Assignment,
  type Followers,
  type IncompatibleVersionError,
  messageOf,
  Replicas,
  type Runner,
  warn,
  type WorkerOptions,
} from "@agboss/runtime";
import { ApplicationFailure, Context } from "@temporalio/activity";
import { NativeConnection, Worker, type WorkerOptions as TemporalWorkerOptions } from "@temporalio/worker";
import { otherStore, unreachable, withoutKey } from "./errors.js";
import { installRuntime, loggedFailureOf } from "./sdk-log.js";
import type { Settings } from "./settings.js";
import { timeoutsOf } from "./timeouts.js";

const { setInterval, clearInterval, setTimeout, clearTimeout } = globalThis;
/** How long a worker that has no step left tries to tell the server of its last ones. */
const FAREWELL_MS = 5000;
const STATE_CHECK_MS = 1000;
/** The most runs that a worker remembers having warned of. */
const MOST_WARNED = 10_000;
/**
 * The SDK cuts workflow code off after 5 seconds of wall time, which on a starved machine can take the whole process
 * down. Ours has no endless loop to guard against. The option is missing from the SDK's public type.
 */
const PATIENT_SANDBOX: object = { isolateExecutionTimeout: "1 hour" };

export interface RunningWorker {
  readonly address: string;
  readonly namespace: string;
  readonly taskQueue: string;
  /** Resolves when the app has closed, and rejects if the worker fails first. */
  readonly stopped: Promise<void>;
}

/** Polls one task queue: the workflow decides, and every activity is one assignment to this app. */
export class TemporalWorker {
  readonly stopped: Promise<void>;
  private giveUp!: () => void;

  private constructor(
    private readonly worker: Worker,
    private readonly replicas: Replicas,
    running: Promise<void>,
  ) {
    this.stopped = Promise.race([running, new Promise<void>((resolve) => (this.giveUp = resolve))]);
  }

  static async start(
    runner: Runner,
    settings: Settings,
    followers: Followers,
    { maxConcurrentSteps = 1000 }: WorkerOptions,
  ): Promise<TemporalWorker> {
    const { namespace, taskQueue, dataConverter } = settings;
    installRuntime(settings);
    const connection = await NativeConnection.connect(settings.connection).catch((error: unknown) => {
      throw unreachable(settings, error);
    });
    const replicas = new Replicas(runner, followers);
    const close = async (): Promise<void> => {
      replicas.close();
      await connection.close();
    };
    try {
      const worker = await Worker.create({
        connection,
        namespace,
        taskQueue,
        dataConverter,
        ...workflowCode(),
        ...PATIENT_SANDBOX,
        activities: { default: activityOf(runner, settings, replicas) },
        maxConcurrentActivityTaskExecutions: maxConcurrentSteps,
        stickyQueueScheduleToStartTimeout: timeoutsOf(runner).sticky,
        // The app's own timeout ends a drain.
        shutdownGraceTime: "24 days",
      });
      const running = run(worker).then(close, async (error: unknown) => {
        // The SDK refuses to close the connection of a worker that it could not stop.
        await close().catch(() => undefined);
        throw failed(settings, error);
      });
      return new TemporalWorker(worker, replicas, running);
    } catch (error) {
      await close();
      throw failed(settings, error);
    }
  }

  drain(): void {
    if (this.worker.getState() === "RUNNING") this.worker.shutdown();
  }

  halt(): void {
    this.drain();
    this.replicas.halt();
  }

  /** Every outcome is in the store by now, so nothing is lost if the server cannot be told. */
  async close(): Promise<void> {
    const timer = setTimeout(this.giveUp, FAREWELL_MS);
    await this.stopped.finally(() => clearTimeout(timer));
  }
}

/** When a poll for activities fails for good, the SDK may wait for ever for its other polls, and `run` never settles. */
async function run(worker: Worker): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const failure = new Promise<never>((_resolve, reject) => {
    timer = setInterval(() => {
      if (worker.getState() === "FAILED") reject(loggedFailureOf(worker.options.taskQueue));
    }, STATE_CHECK_MS).unref();
  });
  await Promise.race([worker.run(), failure]).finally(() => clearInterval(timer));
}

function failed({ connection }: Settings, error: unknown): AgbossError {
  const causes = [error, (error as Error | undefined)?.cause ?? []].flat().map(messageOf);
  const reason = withoutKey(connection, [...new Set(causes)].join(": "));
  return new AgbossError("temporal.worker-failed", `The Temporal worker has stopped: ${reason}`);
}

function activityOf(
  runner: Runner,
  settings: Settings,
  replicas: Replicas,
): (assignment: Assignment) => Promise<Report> {
  const warned = new Map<string, string>();
  return async (assignment) => {
    const { executionId } = assignment;
    const context = Context.current();
    const { attempt, heartbeatTimeoutMs = 30_000 } = context.info;
    const heartbeat = setInterval(() => context.heartbeat(), heartbeatTimeoutMs / 4);
    try {
      const report = await runner.admit(() => replicas.carryOut(assignment, attempt > 1), "whileDraining");
      warned.delete(executionId);
      if (report.end?.code === "run.unknown") warn(otherStore(settings, executionId).message);
      return report;
    } catch (error) {
      const code = error instanceof AgbossError ? error.code : "run.internal";
      if (code !== "app.stopping" && warned.get(executionId) !== code) {
        if (warned.size >= MOST_WARNED) warned.clear();
        warned.set(executionId, code);
        warn(`The run ${executionId} waits: ${messageOf(error)}`);
      }
      const message =
        code === "run.incompatible-version"
          ? misfitOf(error as IncompatibleVersionError)
          : "The worker's log says why.";
      throw Object.assign(ApplicationFailure.create({ message, type: code, category: "BENIGN" }), {
        stack: "",
      });
    } finally {
      clearInterval(heartbeat);
    }
  };
}

/** A message may quote the user's data, so a history gets only the reasons that are made of the flow's names. */
function misfitOf(error: IncompatibleVersionError): string {
  const [reason = "a stored value no longer fits"] =
    /^(it has run|it owes|this app has no|a newer agboss|what "|")[^(]*[^( ]/.exec(error.reason) ?? [];
  return `The run cannot go on under this worker's code: ${reason}.`;
}

/** The package ships the workflow's bundle for one version of the SDK. Any other bundles it, in a few seconds. */
function workflowCode(): Pick<TemporalWorkerOptions, "workflowBundle" | "workflowsPath"> {
  const require = createRequire(import.meta.url);
  const shipped = (file: string): string => fileURLToPath(new URL(`../temporal/${file}`, import.meta.url));
  const { version } = require("@temporalio/worker/package.json") as { version: string };
  return readFileSync(shipped("sdk-version.txt"), "utf8") === version
    ? { workflowBundle: { codePath: shipped("bundle.js") } }
    : { workflowsPath: shipped("workflow.js") };
}
