import { isRecord } from "@agboss/core";
import type { Answer } from "@agboss/runtime";
import type { Content } from "../../serving/index.js";
import { badRequest } from "../json/requests.js";

type Fields = Readonly<Record<string, unknown>>;

/** What the AI SDK's transport posts, less the history: the thread has that, and a client could forge its own. */
export type ChatRequest = { readonly thread: string } & (
  | { readonly decisions: readonly Answer[] }
  | { readonly content: Content; readonly start: string | undefined; readonly isRetry: boolean }
);

export function chatRequestOf(body: unknown): ChatRequest {
  const { id: thread, messages, messageId, trigger, start } = isRecord(body) ? body : ({} as Fields);
  if (typeof thread !== "string" || !Array.isArray(messages) || !messages.every(isRecord)) {
    throw badRequest("The body must have the chat's `id` and its `messages`, as the AI SDK sends them.");
  }
  if (start !== undefined && typeof start !== "string") {
    throw badRequest("`start` must be the name of a start.");
  }
  const isRetry = trigger === "regenerate-message";
  const named = messages.find(
    ({ id, role }) => !isRetry && role === "assistant" && id === (messageId ?? null),
  );
  const { role, parts } = named ?? messages.at(-1) ?? {};
  if (!Array.isArray(parts) || !parts.every(isRecord)) {
    throw badRequest("The last message must have `parts`.");
  }
  if (role === "assistant") return { thread, decisions: parts.flatMap(decisionIn) };
  if (role !== "user") throw badRequest("The last message must be the user's, or hold their approvals.");
  return { thread, content: contentIn(parts), start, isRetry };
}

function decisionIn({ state, approval }: Fields): Answer[] {
  if (state !== "approval-responded" || !isRecord(approval)) return [];
  const { id: pauseId, approved, reason } = approval;
  return [{ pauseId, approved, reason } as Answer];
}

function contentIn(parts: readonly Fields[]): Content {
  if (parts.some(({ type }) => type === "file")) {
    throw badRequest("Files are not taken, and never fetched. Send text, or a `data-input` part.");
  }
  const texts = parts.flatMap(({ type, text }) => (type === "text" && typeof text === "string" ? text : []));
  return { text: texts.join("\n"), data: parts.find(({ type }) => type === "data-input")?.data };
}
