import type { Pause } from "@agboss/runtime";
import { commandLine } from "../session/command-lines.js";
import { printField } from "../session/print-run.js";
import type { Session } from "../session/session.js";
import { printableLine } from "../terminal/printable.js";
import { answerFormOf } from "./subject.js";

/** A run, and what it waits for. */
export interface Waiting {
  readonly thread: string;
  readonly owner: string | undefined;
  readonly pauses: readonly Pause[];
}

/** One line, so that a model's question cannot pass for a command of ours. */
export function pauseLine({ kind, node, role, args, summary, expiresAt }: Pause): string {
  const until = expiresAt === undefined ? "" : `, until ${expiresAt}`;
  const asks = `${node} asks${role === undefined ? "" : ` the role ${role}`}`;
  if (kind === "approval") return printableLine(`${asks} for approval${until}: ${summary}`);
  const { question, options, ...rest } = args;
  if (typeof question !== "string" || Object.keys(rest).length > 0) {
    return printableLine(`${asks}${until}: ${summary}`);
  }
  const choices = Array.isArray(options) && options.length > 0 ? ` (${options.join(" / ")})` : "";
  return printableLine(`${asks}${until}: ${question}${choices}`);
}

export function printWaiting(session: Session, waiting: Waiting): void {
  for (const [label, text] of fieldsOf(session, waiting)) printField(label, text);
}

export function waitingText(session: Session, waiting: Waiting): string {
  return fieldsOf(session, waiting)
    .map(([label, text]) => `${label}: ${text}`)
    .join("\n");
}

/** Each pause, with the commands that answer it. They name the pause, so an old one cannot answer a later pause. */
function fieldsOf({ project, options }: Session, { thread, owner, pauses }: Waiting): [string, string][] {
  return pauses.flatMap((pause): [string, string][] => {
    const who = pause.role === undefined ? { owner } : { "answered-by": "<your id>" };
    const resume = (answer: Record<string, string | true>): string =>
      commandLine(options, "resume", thread, { pause: pause.pauseId, ...who, ...answer });
    const paused: [string, string] = ["paused", pauseLine(pause)];
    if (pause.kind === "approval") {
      return [paused, ["  approve", resume({ approve: true })], ["  reject", resume({ reject: true })]];
    }
    const form = answerFormOf(project, pause);
    return form.isText
      ? [paused, ["  reply", resume({ reply: "<text>" })]]
      : [paused, ["  takes", form.label], ["  answer", resume({ answer: "<json>" })]];
  });
}
