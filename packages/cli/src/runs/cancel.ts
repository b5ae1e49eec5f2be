import { CommandError, EXIT_ERROR } from "../failure.js";
import { printWaiting } from "../pauses/print-pauses.js";
import { recoverLine } from "../session/command-lines.js";
import { advised } from "../session/advice.js";
import { compensationLine, printField } from "../session/print-run.js";
import { inSession, type SessionOptions } from "../session/session.js";
import { stderr } from "../terminal/output.js";

export interface CancelOptions extends SessionOptions {
  readonly force?: boolean;
}

export function cancel(thread: string, options: CancelOptions): Promise<never> {
  const { tenant, force } = options;
  return inSession(options, async (session) => {
    const active = await session.openFor(() => session.activeRun(thread));
    const { app } = session;
    const { cancelled } = await advised(session, thread, () =>
      app.cancel(thread, { ...session.caller, force }),
    );
    if (!cancelled) {
      throw new CommandError(`The thread "${thread}" has no run that is running or paused.`, {
        code: "cli.nothing-to-cancel",
        fix: "`agboss runs` lists the runs with their threads. Another tenant's need `--tenant`.",
      });
    }
    const run = active && (await app.runs.get(active.executionId, { tenant }));
    const { executionId, status = "running", compensations = [] } = run ?? {};
    session.report.result({ cancelled, thread, executionId, status, compensations }, () => {
      printField("status", status === "running" ? "told to stop" : status);
      for (const one of compensations) printField("undo", compensationLine(one));
      // An undo may itself ask something.
      if (run?.pauses.length) printWaiting(session, run);
    });
    if (status === "running" && !session.isOnTemporal) {
      stderr.line(
        `If its process has died, this ends it once the lease has run out: ${recoverLine(options)}`,
      );
    }
    if (compensations.some((one) => one.status === "failed")) process.exitCode = EXIT_ERROR;
  });
}
