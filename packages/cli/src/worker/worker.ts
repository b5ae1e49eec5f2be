import { known } from "@agboss/core";
import type { App } from "@agboss/runtime";
import { CommandError } from "../failure.js";
import { defaultDatabase } from "../project/default-store.js";
import { importEntry } from "../project/load-app.js";
import { inSession, type SessionOptions } from "../session/session.js";
import { stderr } from "../terminal/output.js";
import { shownPath } from "../terminal/paths.js";
import { printable } from "../terminal/printable.js";

export interface WorkerOptions extends SessionOptions {
  readonly concurrency?: number;
}

interface Temporal {
  readonly startWorker: (
    app: App,
    options: { readonly maxConcurrentSteps: number | undefined },
  ) => Promise<Record<"address" | "namespace" | "taskQueue", string> & { readonly stopped: Promise<void> }>;
}

export function worker(options: WorkerOptions): Promise<never> {
  return inSession(options, async (session) => {
    const { project, supervisor } = session;
    const root = known(session.roots[0], "a root");
    // Any other app would begin to run its stored runs itself as soon as it was open.
    if (!session.isOnTemporal) {
      throw new CommandError(`${root.className} runs its workflows itself, and has no use for a worker.`, {
        code: "temporal.not-provided",
        fix: "Add provideTemporal(…) to the `providers` of an @Application.",
      });
    }
    await supervisor.untilSignalled(async () => {
      const app = await session.open(root, "create", { recover: true, isWorker: true });
      const { address, namespace, taskQueue, stopped } = await supervisor.unlessInterrupted(async () => {
        const { startWorker } = await importEntry<Temporal>(project, root, "agboss/temporal");
        return startWorker(app, { maxConcurrentSteps: options.concurrency });
      });
      const database = defaultDatabase(project, root, "create");
      if (database !== undefined) {
        stderr.line(
          printable(`The application lists no store, so its runs are in ${shownPath(database)}. `) +
            "Callers and workers on other machines need providePostgres(…).",
        );
      }
      stderr.line(
        printable(`Polling the task queue "${taskQueue}" in the namespace "${namespace}" at ${address}.`),
      );
      await supervisor.unlessInterrupted(() => stopped);
    });
    stderr.line("Waiting for the steps in progress. A second signal hands them to another worker.");
  });
}
