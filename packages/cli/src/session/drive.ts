import type { App, PausedResult, RunResult } from "@agboss/runtime";
import { printWaiting, type Waiting } from "../pauses/print-pauses.js";
import { advised } from "./advice.js";
import { printResult } from "./print-run.js";
import type { Session } from "./session.js";

export type Rested = RunResult | PausedResult;

/** Takes a run to its next rest. A failure is thrown with the commands that help. */
export function drive(
  session: Session,
  thread: string | undefined,
  call: (app: App, signal: AbortSignal) => Promise<Rested>,
): Promise<Rested> {
  return advised(session, thread, () =>
    session.supervisor.cancellable((signal) => call(session.app, signal)),
  );
}

export async function reportRun(session: Session, result: Rested): Promise<void> {
  const waiting = result.status === "paused" ? await waitingOf(session, result) : undefined;
  session.report.result(result, () => {
    printResult(result);
    if (waiting) printWaiting(session, waiting);
  });
}

/** A result withholds the id of a role's pause, and does not name the owner. The store has both, unless it is closing. */
async function waitingOf({ app, options }: Session, result: PausedResult): Promise<Waiting> {
  const { tenant, owner } = options;
  const run = await app.runs.get(result.executionId, { tenant }).catch(() => undefined);
  return run?.pauses.length ? run : { ...result, owner };
}
