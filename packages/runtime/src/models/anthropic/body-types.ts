import type { Json } from "@agboss/core";
import type { ImageType } from "../http/attachments.js";
import type { Cacheable } from "../http/cache-control.js";
import type { ReasoningEffort } from "../reasoning.js";

// What agboss sends of a Messages request.

export interface MessagesBody {
  model: string;
  max_tokens: number;
  system?: TextBlock[];
  messages: Message[];
  tools?: Tool[];
  temperature?: number;
  thinking?: { type: "disabled" } | { type: "adaptive" } | { type: "enabled"; budget_tokens: number };
  output_config?: { effort: Exclude<ReasoningEffort, "minimal"> };
  stream: true;
}

export type Message = UserMessage | { role: "assistant"; content: AssistantBlock[] };

export interface UserMessage {
  role: "user";
  content: UserBlock[];
}

export interface TextBlock extends Cacheable {
  type: "text";
  text: string;
}

export type FileSource<MediaType> =
  { type: "url"; url: string } | { type: "base64"; media_type: MediaType; data: string };

export type UserBlock = Cacheable &
  (
    | TextBlock
    | { type: "image"; source: FileSource<ImageType> }
    | { type: "document"; title: string; source: FileSource<"application/pdf"> }
    | { type: "tool_result"; tool_use_id: string; content?: string; is_error?: true }
  );

export type AssistantBlock =
  | TextBlock
  | { type: "thinking"; thinking: string; signature: string }
  | { type: "redacted_thinking"; data: string }
  | { type: "tool_use"; id: string; name: string; input: Json };

export interface Tool extends Cacheable {
  name: string;
  description: string;
  input_schema: { type: "object"; [keyword: string]: Json };
}
