import type { ComponentId, PauseEffect } from "@agboss/core";
import { ReplyInterpretation } from "../../authoring/channels.js";
import type { Attempt } from "../../engine/attempt.js";
import { messageOf } from "../../errors/agboss-error.js";
import { UninterpretableReplyError } from "../../errors/pause-errors.js";
import type { LinkedOf } from "../../link/link.js";
import { decide, isYes, paragraphs } from "../decision.js";
import { instructionsOf } from "../messages.js";
import { callMethod } from "../user-code.js";
import { askAt } from "./ask.js";
import { approvalAskOf } from "./notify.js";

const TASK = `Someone was asked to approve a tool call, and has replied. Say what the reply means, by calling give-decision.
Choose "approved" only if it agrees to the call as it stands, and "unclear" if it neither agrees nor refuses.`;
const QUESTION = "Someone was asked to approve a tool call. Does their reply agree to the call as it stands?";

/** Turns an approver's words into a decision, not yet validated. A model's spend is left on the attempt. */
export async function interpretReply(
  attempt: Attempt,
  effect: PauseEffect,
  interpreter: ComponentId,
  reply: string,
): Promise<unknown> {
  const { run } = attempt;
  const component = run.app.links.ofKind(interpreter, "replyInterpreter");
  const failed = (cause: unknown): Error =>
    new UninterpretableReplyError(`"${component.part.name}" failed: ${messageOf(cause)}`, { cause });
  if (component.part.decidedBy === "model") return askModel(attempt, effect, component, reply, failed);

  const args = [{ ask: approvalAskOf(askAt(run.journal, effect.ask)), reply }];
  let result: unknown;
  try {
    result = await callMethod(attempt, effect.visit, { component, method: "interpret", args });
  } catch (cause) {
    throw failed(cause);
  }
  if (!(result instanceof ReplyInterpretation)) {
    throw failed("`interpret` must return ReplyInterpretation.understood(…) or .notUnderstood(…)");
  }
  const { decision, reason = "" } = result as ReplyInterpretation;
  if (!decision) throw new UninterpretableReplyError(reason);
  return decision;
}

async function askModel(
  attempt: Attempt,
  { visit, ask }: PauseEffect,
  caller: LinkedOf<"replyInterpreter">,
  reply: string,
  wrap: (cause: unknown) => Error,
): Promise<unknown> {
  const { run } = attempt;
  const settings = run.app.settings.ofModel(visit.execution.workflow, caller.part.id);
  const { summary } = approvalAskOf(askAt(run.journal, ask));
  const prompt = instructionsOf(caller.part.prompt, settings, run, visit);
  const answer = await decide(attempt, visit, {
    caller,
    settings,
    messages: [
      { role: "system", text: paragraphs(prompt, TASK) },
      { role: "user", text: `### call\n${summary}\n\n### reply\n${JSON.stringify(reply)}` },
    ],
    tool: "give-decision",
    description: "Say what the reply means.",
    field: "decision",
    schema: { type: "string", enum: ["approved", "rejected", "unclear"] },
    questions: () => ({ approved: { type: "noul", instructions: paragraphs(prompt, QUESTION) } }),
    read: ({ approved }) => (isYes(approved) ? "approved" : "rejected"),
    wrap,
  });
  if (answer === "approved" || answer === "rejected") {
    return { approved: answer === "approved", reason: reply };
  }
  throw new UninterpretableReplyError("it is neither an approval nor a rejection.");
}
