import { messageOf } from "@agboss/runtime";
import { DefaultLogger, type LogEntry, Runtime } from "@temporalio/worker";
import { withoutKey } from "./errors.js";
import type { Settings } from "./settings.js";

/** Those of every worker that this process has had, since the SDK has one log for all. */
const connections = new Set<Settings["connection"]>();
/** Why the latest worker of each task queue failed. */
const failures = new Map<unknown, Error>();

/**
 * By default, the SDK would take over the process's signals, log each change of state, and print a server's answers
 * on stdout as they came, with any key that they repeat.
 */
export function installRuntime({ connection }: Settings): void {
  if (connection.apiKey) connections.add(connection);
  try {
    Runtime.install({
      shutdownSignals: [],
      logger: new DefaultLogger("WARN", print),
      telemetryOptions: { logging: { filter: { core: "WARN", other: "ERROR" }, forward: {} } },
    });
  } catch {
    // The process has one already.
  }
}

/** A process that has installed a runtime of its own has its own log, too. */
export function loggedFailureOf(taskQueue: string): Error {
  return failures.get(taskQueue) ?? new Error("Temporal's log says why.");
}

function print({ level, message, meta = {} }: LogEntry): void {
  // The rest of the SDK warns of each run that fails, which is for its caller to report.
  if (level === "WARN" && meta.sdkComponent !== "core") return;
  const { error, workflowId } = meta as { readonly error?: unknown; readonly workflowId?: string };
  if (message === "Worker failed" && error instanceof Error) failures.set(meta.taskQueue, error);
  const parts = [workflowId ?? [], message, error === undefined ? [] : messageOf(error)].flat();
  const line = [...connections].reduce((text, one) => withoutKey(one, text), parts.join(": "));
  process.stderr.write(`Temporal: ${line.replace(/\p{Cc}+/gu, " ")}\n`);
}
