import type { ChatMessage, ToolCall } from "../chat-model.js";
import { notByUrl, type Piece, piecesOf, type Source } from "../http/attachments.js";
import type { Refuse } from "../http/settings.js";
import { argumentsAsObject, withFittingIds } from "../http/tool-calls.js";
import { fieldsOf, parseJson } from "../http/wire.js";
import type { Call, Message, Part } from "./body-types.js";
import type { Dialect } from "./dialect.js";

const OPENAI_CALL_ID = /^.{1,40}$/;

/** Of `opaque`, only what this dialect itself sent goes back. */
export function messagesOf(messages: readonly ChatMessage[], dialect: Dialect, refuse: Refuse): Message[] {
  return (dialect === "openai" ? withFittingIds(messages, OPENAI_CALL_ID) : messages).map(
    (message): Message => {
      switch (message.role) {
        case "system":
          return { role: "system", content: message.text };
        case "user": {
          const { text, attachments = [] } = message;
          if (attachments.length === 0) return { role: "user", content: text };
          const pieces: Piece[] = [{ kind: "text", text }, ...piecesOf(attachments, refuse)];
          // A server without vision may take no list of parts at all.
          if (pieces.every((piece) => piece.kind === "text")) {
            return { role: "user", content: pieces.map((piece) => piece.text).join("\n\n") };
          }
          const parts = pieces.slice(text === "" ? 1 : 0).map((piece) => partOf(piece, dialect, refuse));
          return { role: "user", content: parts };
        }
        case "tool":
          return { role: "tool", tool_call_id: message.callId, content: message.text };
        case "assistant": {
          const { text, calls, opaque } = message;
          return {
            ...fieldsOf(opaque?.[dialect]),
            role: "assistant",
            content: text === "" && calls.length > 0 ? null : text,
            ...(calls.length > 0 && { tool_calls: calls.map((call) => callOf(call, dialect)) }),
          };
        }
      }
    },
  );
}

function callOf(call: ToolCall, dialect: Dialect): Call {
  // OpenAI takes any text. Other servers parse it for a chat template, or for another protocol.
  const isTaken = dialect === "openai" || fieldsOf(parseJson(call.arguments)) !== undefined;
  return {
    ...fieldsOf(call.opaque?.[dialect]),
    id: call.id,
    type: "function",
    function: {
      name: call.name,
      arguments: isTaken ? call.arguments : JSON.stringify(argumentsAsObject(call)),
    },
  };
}

function partOf(piece: Piece, dialect: Dialect, refuse: Refuse): Part {
  switch (piece.kind) {
    case "text":
      return { type: "text", text: piece.text };
    case "image":
      return { type: "image_url", image_url: { url: urlOf(piece.source, piece.mediaType) } };
    case "pdf":
      if ("url" in piece.source && dialect !== "openrouter") throw notByUrl(piece.name, "a PDF", refuse);
      return {
        type: "file",
        file: { filename: piece.name, file_data: urlOf(piece.source, "application/pdf") },
      };
  }
}

function urlOf(source: Source, mediaType: string): string {
  return "url" in source ? source.url : `data:${mediaType};base64,${source.base64}`;
}
