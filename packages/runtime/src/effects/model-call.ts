import type { SpendRecord, Visit } from "@agboss/core";
import type { ModelPrice } from "../authoring/model-options.js";
import type { Attempt } from "../engine/attempt.js";
import type { LinkedOf } from "../link/link.js";
import type { AssistantMessage, ChatMessage, ToolDefinition, Usage } from "../models/chat-model.js";
import { ModelCallError } from "../models/model-errors.js";
import type { ModelSettings } from "../settings/components.js";

export interface ModelCall {
  readonly caller: LinkedOf<"agent" | "router" | "arbiter" | "replyInterpreter">;
  readonly settings: ModelSettings;
  readonly messages: readonly ChatMessage[];
  readonly tools: readonly ToolDefinition[];
  /** Makes the step's own error from the model's. A budget's refusal is not wrapped. */
  readonly wrap: (cause: unknown) => Error;
}

const CATEGORIES = {
  agent: "agents",
  router: "routing",
  arbiter: "review",
  replyInterpreter: "approvals",
} as const;

/** Every model call goes through here, so each is held to the budget and leaves a record of its spend. */
export async function callModel(
  attempt: Attempt,
  visit: Visit,
  { caller, settings, messages, tools, wrap }: ModelCall,
): Promise<AssistantMessage> {
  const { app, budget, feed } = attempt.run;
  const { model, temperature, maxTokens, reasoning, price } = settings;
  const { key } = attempt.effect;
  const { kind, name } = caller.part;
  if (!visit.node.isUndo) budget.admit(visit.execution, visit.node.name);

  // Until the call reports its usage, it is a call of unknown cost. That is what an abort leaves behind.
  const unknown: SpendRecord = {
    caller:
      kind === "agent"
        ? visit.node.name
        : `${kind === "replyInterpreter" ? "reply-interpreter" : kind}:${name}`,
    category: CATEGORIES[kind],
    model,
  };
  attempt.bill([unknown]);
  const call = {
    caller: caller.type,
    get signal() {
      return attempt.signal;
    },
    // Only an agent's text is for people to read.
    onText: kind === "agent" ? (text: string) => feed.addText(key, text) : undefined,
    onRetry: () => feed.voidText(key),
  };
  const reply = await app.model
    .chat({ model, messages, tools, temperature, maxTokens, reasoning }, call)
    .catch((cause: unknown) => {
      const usage = cause instanceof ModelCallError ? cause.usage : {};
      const spend = usage && priced(unknown, usage, price);
      attempt.bill(spend ? [spend] : [], unknown);
      if (spend?.costUsd !== undefined) budget.record(visit.execution, key, spend);
      feed.endCall(key);
      throw wrap(cause);
    });
  feed.endCall(key);
  const spend = priced({ ...unknown, model: reply.model }, reply.usage, price);
  attempt.bill([spend], unknown);
  budget.record(visit.execution, key, spend);
  return reply.message;
}

/** The provider's own figure comes first, then the component's price. */
function priced(call: SpendRecord, usage: Usage, price: ModelPrice | undefined): SpendRecord {
  const { inputTokens, outputTokens, cacheReadTokens = 0, costUsd } = usage;
  if (costUsd !== undefined) return { ...call, ...usage, costSource: "api" };
  if (!price || inputTokens === undefined || outputTokens === undefined) return { ...call, ...usage };
  const { inputPerMillion, outputPerMillion, cachedInputPerMillion = inputPerMillion } = price;
  const perMillion =
    (inputTokens - cacheReadTokens) * inputPerMillion +
    cacheReadTokens * cachedInputPerMillion +
    outputTokens * outputPerMillion;
  return { ...call, ...usage, costUsd: perMillion / 1e6, costSource: "price-table" };
}

/** A call's arguments. Throws if the model did not write JSON. */
export function parseArguments(text: string): unknown {
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    throw new SyntaxError("the arguments are not valid JSON");
  }
}
