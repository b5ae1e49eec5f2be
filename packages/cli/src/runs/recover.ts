import type { App } from "@agboss/runtime";
import { EXIT_ERROR } from "../failure.js";
import { pauseLine } from "../pauses/print-pauses.js";
import { compensationLine } from "../session/print-run.js";
import { failureOf } from "../session/run-failure.js";
import { inSession, type SessionOptions } from "../session/session.js";
import { stderr, stdout } from "../terminal/output.js";
import { printableLine } from "../terminal/printable.js";

type Outcome = Awaited<ReturnType<App["recover"]>>[number];

export function recover(options: SessionOptions): Promise<never> {
  return inSession(options, async (session) => {
    const { project, roots, supervisor } = session;
    const outcomes: Outcome[] = [];
    // A workflow that another holds may not be able to start on its own.
    for (const root of roots.filter(({ id }) => roots.length === 1 || project.isRoot(id))) {
      outcomes.push(...(await (await session.open(root)).recover()));
      if (supervisor.interruption) break;
    }
    const shown = outcomes.map((one) =>
      "error" in one ? { ...one, error: failureOf(one.error, project.directory) } : one,
    );
    session.report.result(shown, () => {
      if (outcomes.length === 0) {
        stderr.line("No run is due. A process that was killed keeps its runs until its lease has run out.");
      }
      for (const line of outcomes.flatMap(linesOf)) stdout.line(printableLine(line));
    });
    if (outcomes.some(wentWrong)) process.exitCode = EXIT_ERROR;
  });
}

/** To finish a cancellation is what was asked for, if every undo worked. */
function wentWrong(outcome: Outcome): boolean {
  if (!("error" in outcome)) return false;
  const { code, compensations = [] } = outcome.error;
  return code !== "workflow.cancelled" || compensations.some(({ status }) => status === "failed");
}

function linesOf(outcome: Outcome): string[] {
  const { compensations = [] } = "error" in outcome ? outcome.error : outcome;
  return [
    `${outcome.executionId} on thread ${outcome.thread}: ${endOf(outcome)}`,
    ...("error" in outcome ? [] : outcome.pauses.map((pause) => `  ${pauseLine(pause)}`)),
    ...compensations.map((one) => `  undo: ${compensationLine(one)}`),
  ];
}

function endOf(outcome: Outcome): string {
  if (!("error" in outcome)) return outcome.status === "paused" ? "paused" : `finished at ${outcome.finish}`;
  const { code, message } = outcome.error;
  return code === "workflow.cancelled" ? "cancelled" : `${outcome.status}: [${code}] ${message}`;
}
