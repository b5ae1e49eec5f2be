import { type JournalEntry, type KeptEntry, type SucceededEntry, UNTYPED } from "@agboss/core";
import type { OpenReply } from "../../effects/agent-turn.js";
import type { Ask } from "../../effects/pauses/ask.js";
import type { Clearance } from "../../effects/pauses/decision.js";
import { summaryOf } from "../../effects/pauses/summary.js";
import { spendOf } from "../spend.js";
import { iso } from "./paging.js";
import type { TimelineEntry } from "./views.js";

/** A journal as people read it. It needs no code, and shows no value but what an approver saw. */
export function timelineOf(journal: readonly JournalEntry[]): TimelineEntry[] {
  return journal.flatMap((entry) =>
    entry.type === "kept" || ("key" in entry && /!widen\d+$/.test(entry.key))
      ? []
      : {
          at: iso(entry.at),
          type: entry.type,
          key: entry.type === "started" ? entry.start : "key" in entry ? entry.key : undefined,
          detail: detailOf(entry),
          by: "by" in entry ? entry.by : undefined,
          costUsd: "spend" in entry ? costOf(entry) : undefined,
        },
  );
}

/** The sum over its calls whose cost is known, if there are any. */
function costOf(entry: JournalEntry): number | undefined {
  const { totalUsd, calls, callsWithUnknownCost } = spendOf([entry]);
  return calls > callsWithUnknownCost ? totalUsd : undefined;
}

function detailOf(entry: Exclude<JournalEntry, KeptEntry>): string {
  switch (entry.type) {
    case "started":
      return `${entry.workflow} ${entry.version}`;
    case "succeeded":
      return successOf(entry);
    case "failed":
    case "cancelled":
      return `[${entry.error.code}] ${entry.error.message}`;
    case "aborted":
      return `gave up a call of ${[...new Set(entry.spend.map(({ model }) => model))].join(", ")}`;
    case "retried":
      return "goes on from what failed";
  }
}

function successOf({
  key,
  gave,
  routes,
  accepted,
  calls,
  invalid,
  opens,
  skipped,
  value,
}: SucceededEntry): string {
  if (gave !== undefined) return `gave ${gave === UNTYPED ? "a value" : gave}`;
  if (routes) return `chose ${routes.join(", ") || "no route"}`;
  if (accepted !== undefined) {
    return `${accepted ? "accepted" : "did not accept"} the answer${metricsIn(value)}`;
  }
  if (calls) return `called ${(value as OpenReply).message.calls.map(({ name }) => name).join(", ")}`;
  if (invalid) return "gave an answer that did not fit";
  if (opens) return `asked: ${summaryOf(value as Ask)}`;
  if (key.endsWith("!notify")) return "told the channel";
  if (key.endsWith("!ask")) {
    return (value as Clearance).refusal === undefined ? "needed no approval" : "was not asked";
  }
  if (key.endsWith("!answer")) {
    const { approved, refusal, arguments: changed } = value as Clearance;
    return refusal ?? (approved ? `approved${changed ? ", with other arguments" : ""}` : "answered");
  }
  if (typeof value !== "string") return /!(deadline|wait)$/.test(key) ? "time ran out" : "done";
  if (skipped) return "ran no tool";
  return value.startsWith("Tool error:") ? "the tool failed" : "the tool returned";
}

/** A judge's, if it gave any. */
function metricsIn(verdict: unknown): string {
  const { metrics = {} } = (verdict ?? {}) as { metrics?: Record<string, number> };
  const figures = Object.entries(metrics).map(([name, figure]) => `${name} ${figure}`);
  return figures.length > 0 ? ` (${figures.join(", ")})` : "";
}
