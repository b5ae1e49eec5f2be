import { AgentError, ErrorCodes, type Part, type Task, type TaskState } from "@agboss/agentcompose";
import type { Pause } from "@agboss/runtime";
import { type Content, contentOf, type Offer, type RunStatus, shownPause } from "../serving/index.js";

export const THREAD = "agboss.thread";
export const PAUSES = "agboss.pauses";

const STATES: Readonly<Record<RunStatus["status"], TaskState>> = {
  running: "working",
  // Unless it is the caller who is asked.
  paused: "working",
  finished: "completed",
  failed: "failed",
  cancelled: "canceled",
};

/** A caller is asked about their pauses one at a time, and never about a role's. */
export function askedIn(pauses: readonly Pause[]): Pause | undefined {
  return pauses.find(({ role }) => role === undefined);
}

export function taskOf(offer: Offer, run: RunStatus): Task {
  const { status, pauses, finish, output, error } = run;
  const isPaused = status === "paused";
  return {
    id: run.executionId,
    state: isPaused && askedIn(pauses) ? "input-required" : STATES[status],
    createdAt: run.startedAt,
    updatedAt: run.updatedAt,
    ...(status === "finished" && {
      result: { parts: [partOf(output)], extensions: { "agboss.finish": finish } },
    }),
    ...(status === "failed" && {
      error: { code: ErrorCodes.InternalError, message: error?.message ?? "", data: { code: error?.code } },
    }),
    extensions: {
      [THREAD]: run.thread,
      ...(isPaused && { [PAUSES]: pauses.map((pause) => shownPause(offer, pause)) }),
    },
  };
}

export function promptOf(offer: Offer, pause: Pause): Part[] {
  const { kind, summary } = pause;
  const text =
    kind === "approval" ? `Approve ${summary}? Answer {"approved": true} or {"approved": false}.` : summary;
  return [
    { kind: "text", text },
    { kind: "json", json: shownPause(offer, pause) },
  ];
}

export function contentIn(parts: readonly Part[]): Content {
  if (parts.some(({ kind }) => kind === "file")) {
    throw new AgentError(ErrorCodes.InvalidGoal, "This agent takes no file parts. Send text or JSON.");
  }
  const [json, another] = parts.filter((part) => part.kind === "json");
  if (another) throw new AgentError(ErrorCodes.InvalidGoal, "Send at most one JSON part.");
  return {
    text: parts.flatMap((part) => (part.kind === "text" ? part.text : [])).join("\n"),
    data: json?.json,
  };
}

function partOf(output: unknown): Part {
  const { text, data = {} } = contentOf(output ?? {});
  return text === undefined ? { kind: "json", json: data } : { kind: "text", text };
}
