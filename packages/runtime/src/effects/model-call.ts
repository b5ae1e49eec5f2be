import type { Part, SpendRecord, Visit } from "@agboss/core";
import { ROUTER_FACTORY } from "../authoring/router-engine.js";
import { Abortable } from "../engine/abortable.js";
import type { Attempt } from "../engine/attempt.js";
import type { Linked } from "../link/link.js";
import type {
  AssistantMessage,
  ChatCall,
  ChatMessage,
  ChatReply,
  ToolDefinition,
} from "../models/chat-model.js";
import { ModelCallError } from "../models/model-errors.js";
import type { ModelSettings } from "../settings/components.js";
import { CallMeter } from "./call-meter.js";

export interface ModelCall {
  /** An agent, a router, an arbiter or a reply interpreter; or any component whose code asks a router engine. */
  readonly caller: Linked;
  /** Set for a router engine's call, which ends with the code that made it. */
  readonly engineSignal?: AbortSignal;
  /** In place of the attempt's, for a call that a judge's code makes. */
  readonly signal?: AbortSignal;
  readonly settings: ModelSettings;
  readonly messages: readonly ChatMessage[];
  readonly tools: readonly ToolDefinition[];
  readonly decision?: ChatCall["decision"];
  /** Makes the step's own error from the model's. A budget's refusal is not wrapped. */
  readonly wrap: (cause: unknown) => Error;
}

const CATEGORIES: Partial<Record<Part["kind"], SpendRecord["category"]>> = {
  agent: "agents",
  arbiter: "review",
  judge: "review",
  guardrail: "guards",
  compaction: "compaction",
  replyInterpreter: "approvals",
  piiPolicy: "guards",
};

export function callModel(attempt: Attempt, visit: Visit, call: ModelCall): Promise<AssistantMessage> {
  return exchange(attempt, visit, call).then(({ message }) => message);
}

/** Every model call goes through here, so none escapes the app's PII policies. */
export function exchange(attempt: Attempt, visit: Visit, call: ModelCall): Promise<ChatReply> {
  const { privacy } = attempt.run.app;
  return privacy ? privacy.exchange(attempt, visit, call) : sendToModel(attempt, visit, call);
}

/** Sends what is masked already. Each call is held to the budget, and leaves a record of its spend. */
export async function sendToModel(attempt: Attempt, visit: Visit, call: ModelCall): Promise<ChatReply> {
  const { caller, engineSignal, settings, messages, tools, decision, wrap } = call;
  const signal = engineSignal ?? call.signal;
  const { app, budget, feed } = attempt.run;
  const { model, temperature, maxTokens, reasoning, promptCaching } = settings;
  const { key } = attempt.effect;
  const { part } = caller;
  budget.admit(visit);

  const request = { model, messages, tools, temperature, maxTokens, reasoning, promptCaching };
  const category = CATEGORIES[part.kind] ?? "routing";
  const meter = new CallMeter(attempt, visit, { caller: payerOf(part, visit), category, model }, settings, {
    messages,
    tools,
  });
  // Only an agent's text is for people to read.
  const isRead = part.kind === "agent";
  const abortable = signal ? new Abortable() : attempt;
  const chatCall: ChatCall = {
    caller: engineSignal ? ROUTER_FACTORY : caller.type,
    abortable,
    decision,
    meter,
    onText: isRead ? (text) => feed.addText(key, text) : undefined,
    onRetry: isRead ? () => feed.voidText(key) : undefined,
  };
  const send = async (): Promise<ChatReply> => {
    const stopListening = signal && abortable.followSignal(signal);
    let reply: ChatReply;
    try {
      reply = await app.model.chat(request, chatCall);
    } catch (cause) {
      meter.lose(cause instanceof ModelCallError ? cause.usage : {}, false);
      if (meter.ending) await meter.ending;
      throw cause === meter.refusal ? cause : wrap(cause);
    } finally {
      stopListening?.();
      feed.endCall(key);
    }
    const { costUsd } = meter.settle(reply.usage);
    if (meter.ending) await meter.ending;
    return costUsd === undefined ? reply : { ...reply, usage: { ...reply.usage, costUsd } };
  };
  return await (app.observers
    ? app.observers.observeModel(attempt, visit, () => meter.latest, send)
    : send());
}

export function payerOf(part: Part, { node }: Visit): string {
  if (part.kind === "agent") return node.name;
  if (part.kind === "piiPolicy") return `pii:${part.name}`;
  const kind = part.kind.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return `${kind}:${"name" in part ? part.name : part.className}`;
}

/** A call's arguments. Throws if the model did not write JSON. */
export function parseArguments(text: string): unknown {
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    throw new SyntaxError("the arguments are not valid JSON");
  }
}
