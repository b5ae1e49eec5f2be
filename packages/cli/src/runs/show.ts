import type { RunDetails } from "@agboss/runtime";
import { CommandError } from "../failure.js";
import { printWaiting } from "../pauses/print-pauses.js";
import { compensationLine, dollars, printField, spendLine } from "../session/print-run.js";
import { inSession, type SessionOptions } from "../session/session.js";
import { stdout } from "../terminal/output.js";
import { printableLine } from "../terminal/printable.js";
import { findRun } from "./find.js";
import { tableLines } from "../terminal/table.js";

export function show(executionId: string, options: SessionOptions): Promise<never> {
  return inSession(options, async (session) => {
    await session.open();
    const run = await findRun(session, executionId);
    if (!run) {
      throw new CommandError(`There is no run "${executionId}" in this store and tenant.`, {
        code: "run.unknown",
        fix: "`agboss runs` lists the runs. Another tenant's need `--tenant`.",
      });
    }
    session.report.result(run, () => {
      printFacts(run);
      printWaiting(session, run);
      stdout.line();
      stdout.line(timelineOf(run).join("\n"));
    });
  });
}

function printFacts(run: RunDetails): void {
  const { metadata, spend, error } = run;
  const facts = {
    run: run.executionId,
    workflow: `${run.workflow} ${run.version}`,
    thread: run.thread,
    "forked from": run.forkedFrom && `${run.forkedFrom.executionId}, at ${run.forkedFrom.step}`,
    owner: run.owner,
    metadata: Object.keys(metadata).length > 0 ? JSON.stringify(metadata) : undefined,
    started: run.startedAt,
    status: run.status,
    finish: run.finish,
    error: error && `[${error.code}] ${error.message}`,
    spend: spend.calls > 0 ? spendLine(spend) : undefined,
  };
  for (const [label, text] of Object.entries(facts)) {
    if (text !== undefined) printField(label, printableLine(text));
  }
  for (const one of run.compensations) printField("undo", compensationLine(one));
}

function timelineOf({ startedAt, timeline }: RunDetails): string[] {
  return tableLines(
    timeline.map(({ at, type, key = "", detail, by, costUsd }) => [
      offsetOf(Date.parse(at) - Date.parse(startedAt)),
      type,
      key,
      detail +
        (by === undefined ? "" : `, by ${by}`) +
        (costUsd === undefined ? "" : ` (${dollars(costUsd)})`),
    ]),
  );
}

/** Such as `+0.012s` or `+26h03m07s`. Clocks differ between processes, so an entry may seem to precede its run. */
function offsetOf(milliseconds: number): string {
  const seconds = Math.max(0, milliseconds) / 1000;
  if (seconds < 60) return `+${seconds.toFixed(3)}s`;
  const padded = (count: number): string => String(Math.floor(count) % 60).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  return `+${hours > 0 ? `${hours}h` : ""}${padded(seconds / 60)}m${padded(seconds)}s`;
}
