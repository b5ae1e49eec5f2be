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
import type { Decisions } from "./decisions.js";
import { otherStore, unreachable, withoutKey } from "./errors.js";
import { installRuntime, loggedFailureOf } from "./sdk-log.js";
import type { Settings } from "./settings.js";
import { timeoutsOf } from "./timeouts.js";

const { setInterval, clearInterval, setTimeout, clearTimeout } = globalThis;
/** How long a worker that has no step left tries to tell the server of its last ones. */
const FAREWELL_MS = 5000;
const STATE_CHECK_MS = 1000;
/** A step's heartbeats in the time that one may take. */
const BEATS = 4;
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

/** What a worker shares with the calls of its app. */
export interface Neighbours {
  readonly followers: Followers;
  readonly decisions: Decisions;
}

/**
 * Polls one task queue: the workflow decides, and every activity is one assignment to this app. It is two of the
 * SDK's workers, so that it can stop taking steps and still make the decisions that its last ones call for.
 */
export class TemporalWorker {
  readonly stopped: Promise<void>;
  private giveUp!: () => void;

  private constructor(
    private readonly decider: Worker,
    private readonly performer: Worker,
    private readonly replicas: Replicas,
    running: Promise<void>,
  ) {
    this.stopped = Promise.race([running, new Promise<void>((resolve) => (this.giveUp = resolve))]);
  }

  static async start(
    runner: Runner,
    settings: Settings,
    { followers, decisions }: Neighbours,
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
      // The SDK refuses to close the connection of a worker that it could not stop.
      await connection.close().catch(() => undefined);
    };
    const shared = { connection, namespace, taskQueue, dataConverter };
    const timeouts = timeoutsOf(runner);
    let decider: Worker | undefined;
    try {
      decider = await Worker.create({
        ...shared,
        ...workflowCode(),
        ...PATIENT_SANDBOX,
        stickyQueueScheduleToStartTimeout: timeouts.sticky,
      });
      const performer = await Worker.create({
        ...shared,
        activities: { default: activityOf(runner, settings, replicas, decisions) },
        maxConcurrentActivityTaskExecutions: maxConcurrentSteps,
        // The SDK would hold each heartbeat back until a fifth of the timeout was left.
        maxHeartbeatThrottleInterval: Math.round(timeouts.heartbeat / BEATS),
        // The app's own timeout ends a drain.
        shutdownGraceTime: "24 days",
      });
      const running = runBoth(decider, performer, decisions, close).catch((error: unknown) => {
        throw failed(settings, error);
      });
      return new TemporalWorker(decider, performer, replicas, running);
    } catch (error) {
      // Only a worker that has run lets go of its connection.
      await decider?.runUntil(Promise.resolve()).catch(() => undefined);
      await close();
      throw failed(settings, error);
    }
  }

  drain(): void {
    stop(this.performer);
  }

  halt(): void {
    this.drain();
    this.replicas.halt();
  }

  /** Every outcome is in the store by now, so nothing is lost if the server cannot be told. */
  async close(): Promise<void> {
    const timer = setTimeout(this.giveUp, FAREWELL_MS);
    await this.stopped.finally(() => {
      clearTimeout(timer);
      stop(this.decider);
    });
  }
}

/** The decider stops after the performer. If either fails, that is thrown at once, and the other stops too. */
async function runBoth(
  decider: Worker,
  performer: Worker,
  decisions: Decisions,
  close: () => Promise<void>,
): Promise<void> {
  const both = [
    run(decider).finally(() => stop(performer)),
    run(performer)
      .then(() => decisions.made())
      .finally(() => stop(decider)),
  ];
  await Promise.all([...both, Promise.allSettled(both).then(close)]);
}

function stop(worker: Worker): void {
  if (worker.getState() === "RUNNING") worker.shutdown();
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
  decisions: Decisions,
): (assignment: Assignment) => Promise<Report> {
  const warned = new Map<string, string>();
  return async (assignment) => {
    const { executionId } = assignment;
    const context = Context.current();
    const { attempt, heartbeatTimeoutMs = 30_000 } = context.info;
    const heartbeat = setInterval(() => context.heartbeat(), heartbeatTimeoutMs / BEATS);
    try {
      const report = await runner.admit(() => replicas.carryOut(assignment, attempt > 1), "whileDraining");
      warned.delete(executionId);
      decisions.expect(executionId);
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
