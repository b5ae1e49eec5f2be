import {
  type AskEffect,
  type Call,
  type ChannelRolePart,
  type JournalEntry,
  known,
  resolve,
  type SucceededEntry,
  valueAt,
} from "@agboss/core";
import { HandlerContext } from "../../context/handler-context.js";
import { copy } from "../../dto/copy.js";
import { masked } from "../../dto/sensitive.js";
import type { Attempt } from "../../engine/attempt.js";
import { messageOf } from "../../errors/agboss-error.js";
import type { AnyLinks } from "../../link/link.js";
import { randomId } from "../../random-id.js";
import { argumentsOf, type Callable, calledBy, inputDtoOf, withinTimeout } from "../calls.js";
import type { Performed } from "../perform.js";
import { callMethod, settle } from "../user-code.js";
import type { Clearance } from "./decision.js";

/** The value of an ask that opens a pause. The store lists it as it is, so it holds nothing sensitive. */
export interface Ask {
  readonly pauseId: string;
  readonly kind: "approval" | "question";
  readonly node: string;
  /** The name of the tool, or of the pause. */
  readonly name: string;
  readonly callId?: string;
  readonly args: Readonly<Record<string, unknown>>;
  /** Set if a role's members answer, and the owner cannot. */
  readonly role?: string;
  readonly expiresAt?: number;
}

export function askAt(journal: readonly JournalEntry[], entry: number): Ask {
  return valueAt(journal, entry) as Ask;
}

export function roleOf(links: AnyLinks, part: Callable): ChannelRolePart | undefined {
  if (part.kind === "pause" || part.channel === undefined) return undefined;
  const named = links.get(part.channel).part;
  const id = named.kind === "channel" ? named.role : named.id;
  return id === undefined ? undefined : links.ofKind(id, "channelRole").part;
}

export function performAsk(attempt: Attempt, effect: AskEffect): Performed {
  const { visit, call } = effect;
  if (call) return askForCall(attempt, effect, call);
  const { app, journal } = attempt.run;
  const question = resolve(journal, known(visit.inputs[0], "a pause's question").handle);
  return opening(attempt, effect, app.links.ofKind(visit.node.component, "pause").part, question);
}

/** No one is asked about a call that could not run. */
function askForCall(attempt: Attempt, effect: AskEffect, call: Call): Performed {
  const { app } = attempt.run;
  const { key, visit } = effect;
  const cleared = (value: Clearance): SucceededEntry => ({ type: "succeeded", key, value });
  const refused = (error: unknown): SucceededEntry => cleared({ refusal: messageOf(error) });
  const { tool, text, refusal } = calledBy(attempt.run, visit, call);
  if (refusal !== undefined) return cleared({ refusal });
  if (!tool) return refused("there is no such tool");
  const { part } = tool;
  let input: unknown;
  try {
    input = argumentsOf(app, part, text);
  } catch (error) {
    return refused(error);
  }
  if (part.kind === "pause") return opening(attempt, effect, part, input);
  if (part.channel === undefined) return cleared({});

  const args = [copy(input), new HandlerContext(attempt, visit)];
  return withinTimeout(
    attempt,
    app.settings.ofTool(visit.execution.workflow, part.id).timeout,
    () =>
      settle(
        () => callMethod(attempt, visit, { component: tool, method: "needsApproval", args }),
        // Nothing but a plain no lets a call through.
        (needsApproval) => (needsApproval === false ? cleared({}) : opening(attempt, effect, part, input)),
        (cause) =>
          new Error(`the call did not run, because its check for approval failed: ${messageOf(cause)}`),
      ),
    refused,
  );
}

function opening(
  { run }: Attempt,
  { key, visit, call }: AskEffect,
  part: Callable,
  input: unknown,
): SucceededEntry {
  const { links, settings } = run.app;
  const role = roleOf(links, part);
  const expiresAfter = settings.expiryOf(part.id);
  const value: Ask = {
    pauseId: randomId(),
    kind: part.kind === "tool" ? "approval" : "question",
    node: visit.node.name,
    name: part.name,
    ...(call && { callId: `${run.executionId}:${call.key}` }),
    args: masked(links, inputDtoOf(part), input),
    ...(role?.answeredBy === "channel" && { role: role.name }),
    ...(expiresAfter && { expiresAt: run.app.now() + Math.ceil(expiresAfter.milliseconds) }),
  };
  return { type: "succeeded", key, opens: value.kind, value };
}
