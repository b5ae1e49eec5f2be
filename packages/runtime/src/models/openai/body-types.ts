import type { JsonSchema } from "@agboss/core";
import type { Cacheable } from "../http/cache-control.js";
import type { ReasoningEffort } from "../reasoning.js";

// What agboss sends of a Chat Completions request. `cache_control` and `reasoning` are OpenRouter's.

export interface CompletionBody {
  model: string;
  messages: Message[];
  tools?: Tool[];
  temperature?: number;
  max_tokens?: number;
  max_completion_tokens?: number;
  reasoning_effort?: ReasoningEffort | "none";
  reasoning?: { effort: ReasoningEffort | "none" } | { max_tokens: number } | { enabled: true };
  prompt_cache_key?: string;
  prompt_cache_retention?: "24h";
  stream: true;
  stream_options: { include_usage: true };
}

export type Message =
  | { role: "system"; content: string | TextPart[] }
  | { role: "user"; content: string | Part[] }
  | { role: "assistant"; content: string | null; tool_calls?: Call[] }
  | { role: "tool"; tool_call_id: string; content: string | TextPart[] };

export interface TextPart extends Cacheable {
  type: "text";
  text: string;
}

export type Part =
  | TextPart
  | { type: "image_url"; image_url: { url: string } }
  | { type: "file"; file: { filename: string; file_data: string } };

export interface Call {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
}

export interface Tool extends Cacheable {
  type: "function";
  function: { name: string; description: string; parameters: JsonSchema; strict?: true };
}
