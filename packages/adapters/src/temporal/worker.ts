import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { Report } from "@agboss/core";
import {
  AgbossError,
  type Assignment,
  type Followers,
  messageOf,
  Replicas,
  type Runner,
  warn,
  type WorkerOptions,
} from "@agboss/runtime";
import { ApplicationFailure, Context } from "@temporalio/activity";
import {
  DefaultLogger,
  NativeConnection,
  Runtime,
  Worker,
  type WorkerOptions as TemporalWorkerOptions,
} from "@temporalio/worker";
import { unreachable } from "./errors.js";
import type { Settings } from "./settings.js";

const { setInterval, clearInterval } = globalThis;
/** The most runs that a worker remembers having warned of. */
const MOST_WARNED = 10_000;

/** Polls one task queue: the workflow decides, and every activity is one assignment to this app. */
export class TemporalWorker {
  private constructor(
    private readonly worker: Worker,
    private readonly replicas: Replicas,
    readonly stopped: Promise<void>,
  ) {}

  static async start(
    runner: Runner,
    settings: Settings,
    followers: Followers,
    { maxConcurrentSteps = 1000 }: WorkerOptions,
  ): Promise<TemporalWorker> {
    const { namespace, taskQueue, dataConverter } = settings;
    installRuntime();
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
        activities: { default: activityOf(runner, replicas) },
        maxConcurrentActivityTaskExecutions: maxConcurrentSteps,
        // Otherwise a dead worker would hold up its workflows for ten seconds.
        stickyQueueScheduleToStartTimeout: "1s",
        // The app's own timeout ends a drain.
        shutdownGraceTime: "24 days",
      });
      const stopped = worker.run().finally(close);
      stopped.catch((error: unknown) => warn(`The Temporal worker stopped: ${messageOf(error)}`));
      return new TemporalWorker(worker, replicas, stopped);
    } catch (error) {
      await close();
      throw error;
    }
  }

  drain(): void {
    if (this.worker.getState() === "RUNNING") this.worker.shutdown();
  }

  halt(): void {
    this.drain();
    this.replicas.halt();
  }
}

function activityOf(runner: Runner, replicas: Replicas): (assignment: Assignment) => Promise<Report> {
  const warned = new Map<string, string>();
  return async (assignment) => {
    const { executionId } = assignment;
    const context = Context.current();
    const { attempt, heartbeatTimeoutMs = 30_000 } = context.info;
    const heartbeat = setInterval(() => context.heartbeat(), heartbeatTimeoutMs / 4);
    try {
      return await runner.admit(() => replicas.carryOut(assignment, attempt > 1), "whileDraining");
    } catch (error) {
      const code = error instanceof AgbossError ? error.code : "run.internal";
      if (code !== "app.stopping" && warned.get(executionId) !== code) {
        if (warned.size >= MOST_WARNED) warned.clear();
        warned.set(executionId, code);
        warn(`The run ${executionId} waits: ${messageOf(error)}`);
      }
      // Any other message may quote the user's code or data, so it stays out of the history.
      const message = code === "run.incompatible-version" ? messageOf(error) : "The worker's log says why.";
      throw Object.assign(ApplicationFailure.create({ message, type: code, category: "BENIGN" }), {
        stack: "",
      });
    } finally {
      clearInterval(heartbeat);
    }
  };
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

/** By default, the SDK would take over the process's signals, and log each change of state. */
function installRuntime(): void {
  try {
    Runtime.install({ shutdownSignals: [], logger: new DefaultLogger("ERROR") });
  } catch {
    // The process has one already.
  }
}
