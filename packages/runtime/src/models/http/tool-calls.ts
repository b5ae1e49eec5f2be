import type * as crypto from "node:crypto";
import type { ChatMessage, ToolCall } from "../chat-model.js";
import { type Fields, fieldsOf, parseJson } from "./wire.js";

/** Loaded only for a faulty id. */
const nodeCrypto = (): typeof crypto => process.getBuiltinModule("node:crypto");

/** Every call of a reply has arguments and an id of its own, whatever the server sent. */
export function completed(calls: readonly ToolCall[]): ToolCall[] {
  const taken = new Set([""]);
  return calls.map((call) => {
    const id = taken.has(call.id) ? `call_${nodeCrypto().randomBytes(12).toString("hex")}` : call.id;
    taken.add(id);
    return { ...call, id, arguments: call.arguments.trim() === "" ? "{}" : call.arguments };
  });
}

/** For a server that refuses a conversation in which a call's arguments are no JSON object. */
export function argumentsAsObject({ arguments: written }: ToolCall): Fields {
  return written.trim() === "" ? {} : (fieldsOf(parseJson(written)) ?? { INVALID_JSON: written });
}

/**
 * Replaces the ids that repeat or do not fit, as another provider's may. A replacement depends only on what comes
 * before it, so that a conversation's beginning stays the same as it grows.
 */
export function withFittingIds(messages: readonly ChatMessage[], fitting: RegExp): ChatMessage[] {
  const taken = new Set<string>();
  const latest = new Map<string, string>();
  const fitted = (call: ToolCall): ToolCall => {
    let { id } = call;
    while (taken.has(id) || !fitting.test(id)) {
      id = `call_${nodeCrypto().createHash("sha256").update(`${taken.size} ${id}`).digest("hex").slice(0, 24)}`;
    }
    taken.add(id);
    latest.set(call.id, id);
    return { ...call, id };
  };
  return messages.map((message) => {
    if (message.role === "assistant") return { ...message, calls: message.calls.map(fitted) };
    if (message.role !== "tool") return message;
    return { ...message, callId: latest.get(message.callId) ?? message.callId };
  });
}
