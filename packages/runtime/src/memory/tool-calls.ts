import type { JournalEntry, SucceededEntry } from "@agboss/core";
import type { OpenReply } from "../effects/agent-turn.js";
import type { ChatMessage } from "../models/chat-model.js";
import { fieldsOf, parseJson } from "../models/http/wire.js";
import { clipped, latestWithin, MAX_CALL_LENGTH, MAX_CALLS, MAX_CALLS_LENGTH } from "./limits.js";
import type { RememberedCall } from "./records.js";

export function lengthOfCall(call: RememberedCall): number {
  return call.arguments.length + call.result.length;
}

/** The latest calls that got a result, for each agent that remembers its own. */
export function callsIn(journal: readonly JournalEntry[]): RememberedCall[] {
  // What a retry did again replaces what it voided.
  const outcomes = new Map<string, SucceededEntry>();
  for (const entry of journal) if (entry.type === "succeeded") outcomes.set(entry.key, entry);

  const byAgent = new Map<string, RememberedCall[]>();
  let round = 0;
  for (const { key, calls, value } of outcomes.values()) {
    if (!calls) continue;
    const { message, rememberedBy: agent } = value as OpenReply;
    if (agent === undefined) continue;
    round++;
    const kept = byAgent.get(agent) ?? [];
    byAgent.set(agent, kept);
    message.calls.forEach(({ name, arguments: written }, index) => {
      const result = outcomes.get(`${key}.${index}`)?.value;
      const args = written.trim() || "{}";
      // Arguments cannot be cut, and some providers refuse a conversation in which they are no JSON object.
      if (typeof result !== "string" || args.length > MAX_CALL_LENGTH || !fieldsOf(parseJson(args))) return;
      kept.push({ agent, round, name, arguments: args, result: clipped(result, MAX_CALL_LENGTH) });
    });
  }
  return [...byAgent.values()].flatMap((calls) =>
    latestWithin(calls.slice(-MAX_CALLS), MAX_CALLS_LENGTH, lengthOfCall),
  );
}

/** Each round's calls, and then their results. */
export function callMessages(turn: number, calls: readonly RememberedCall[]): ChatMessage[] {
  const numbered = calls.map((call, index) => ({ ...call, id: callId(turn, index) }));
  return [...new Set(calls.map(({ round }) => round))].flatMap((round): ChatMessage[] => {
    const asked = numbered.filter((call) => call.round === round);
    return [
      {
        role: "assistant",
        text: "",
        calls: asked.map(({ id, name, arguments: args }) => ({ id, name, arguments: args })),
      },
      ...asked.map(({ id, result }): ChatMessage => ({
        role: "tool",
        callId: id,
        text: result,
        ...(result.startsWith("Tool error:") && { isError: true }),
      })),
    ];
  });
}

/** Nine letters and digits, which the strictest providers demand. It is the same in every run, for their caches. */
function callId(turn: number, index: number): string {
  return `m${turn.toString(36).padStart(6, "0")}${index.toString(36).padStart(2, "0")}`;
}
