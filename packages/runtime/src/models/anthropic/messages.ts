import type { AssistantMessage, ChatMessage } from "../chat-model.js";
import { type Piece, piecesOf, type Source } from "../http/attachments.js";
import type { Refuse } from "../http/settings.js";
import { argumentsAsObject, withFittingIds } from "../http/tool-calls.js";
import type { AssistantBlock, FileSource, Message, TextBlock, UserBlock } from "./body-types.js";
import type { KeptBlock } from "./reply-assembly.js";

const CALL_ID = /^[\w-]+$/;

/** The conversation without its system messages, in turns that alternate and are never empty. */
export function messagesOf(messages: readonly ChatMessage[], refuse: Refuse): Message[] {
  const turns: Message[] = [];
  for (const message of withFittingIds(messages, CALL_ID)) {
    if (message.role === "system") continue;
    const last = turns.at(-1);
    if (message.role === "assistant") {
      const content = assistantBlocks(message);
      if (!content.some(({ type }) => type === "text" || type === "tool_use")) continue;
      if (last?.role === "assistant") last.content.push(...content);
      else turns.push({ role: "assistant", content });
    } else if (last?.role === "user") last.content.push(...userBlocks(message, refuse));
    else turns.push({ role: "user", content: userBlocks(message, refuse) });
  }
  for (const { role, content } of turns) {
    if (role !== "user") continue;
    if (content.length === 0) content.push({ type: "text", text: "(empty)" });
    content.sort((a, b) => Number(b.type === "tool_result") - Number(a.type === "tool_result"));
  }
  return turns;
}

/** A block of nothing but white space is refused. */
export function textBlocks(text: string): TextBlock[] {
  return text.trim() === "" ? [] : [{ type: "text", text }];
}

function userBlocks(message: Extract<ChatMessage, { role: "user" | "tool" }>, refuse: Refuse): UserBlock[] {
  const { text } = message;
  if (message.role === "user") {
    return [...piecesOf(message.attachments ?? [], refuse).map(blockOf), ...textBlocks(text)];
  }
  return [
    {
      type: "tool_result",
      tool_use_id: message.callId,
      ...(text.trim() !== "" && { content: text }),
      ...(message.isError && { is_error: true }),
    },
  ];
}

function assistantBlocks({ text, calls, opaque }: AssistantMessage): AssistantBlock[] {
  const uses = calls.map((call): AssistantBlock => ({
    type: "tool_use",
    id: call.id,
    name: call.name,
    input: argumentsAsObject(call),
  }));
  const kept = (opaque?.anthropic as readonly KeptBlock[] | undefined) ?? [{ type: "text", text }];
  const blocks = kept.flatMap((block): AssistantBlock[] => {
    if (block.type === "tool_use") return uses.splice(0, 1);
    return block.type === "text" ? textBlocks(block.text) : [block];
  });
  return [...blocks, ...uses];
}

function blockOf(piece: Piece): UserBlock {
  switch (piece.kind) {
    case "text":
      return { type: "text", text: piece.text };
    case "image":
      return { type: "image", source: sourceOf(piece.source, piece.mediaType) };
    case "pdf":
      return { type: "document", title: piece.name, source: sourceOf(piece.source, "application/pdf") };
  }
}

function sourceOf<const MediaType>(source: Source, mediaType: MediaType): FileSource<MediaType> {
  return "url" in source
    ? { type: "url", url: source.url }
    : { type: "base64", media_type: mediaType, data: source.base64 };
}
