import { AnthropicProvider, OpenAiCompatibleProvider } from "agboss/models";

// Scripted streams in both protocols.

export const data = (chunk: object) => `data: ${JSON.stringify(chunk)}\n\n`;
export const delta = (fields: object, finish: string | null = null) =>
  data({ choices: [{ delta: fields, finish_reason: finish }] });
export const DONE = "data: [DONE]\n\n";

export const event = (type: string, fields: object = {}) => `event: ${type}\n${data({ type, ...fields })}`;
export const begin = (usage: object = {}) => event("message_start", { message: { content: [], usage } });
export const open = (index: number | undefined, block: object) =>
  event("content_block_start", { index, content_block: block });
export const more = (index: number | undefined, fields: object) =>
  event("content_block_delta", { index, delta: fields });
export const stop = (reason: string, usage: object = {}) =>
  event("message_delta", { delta: { stop_reason: reason }, usage }) + event("message_stop");

interface Head {
  readonly index?: number;
  readonly id?: string;
}

/** The same pieces of a reply, in each protocol's words. */
export const openAi = {
  name: "Chat Completions",
  Provider: OpenAiCompatibleProvider,
  begin: "",
  text: (content: string) => delta({ content }),
  call: (head: Head, name: string) => delta({ tool_calls: [{ ...head, function: { name, arguments: "" } }] }),
  fragment: (index: number | undefined, text: string) =>
    delta({ tool_calls: [{ index, function: { arguments: text } }] }),
  end: delta({}, "stop") + DONE,
  endAtLimit: delta({}, "length") + data({ choices: [], usage: { completion_tokens: 7 } }) + DONE,
  endRefused: delta({}, "content_filter") + DONE,
  error: (error: object) => data({ error }),
};

export const anthropic = {
  name: "Messages",
  Provider: AnthropicProvider,
  begin: begin(),
  text: (text: string) => open(9, { type: "text", text: "" }) + more(9, { type: "text_delta", text }),
  call: ({ index, id }: Head, name: string) => open(index, { type: "tool_use", id, name, input: {} }),
  fragment: (index: number | undefined, text: string) =>
    more(index, { type: "input_json_delta", partial_json: text }),
  end: stop("end_turn"),
  endAtLimit: stop("max_tokens", { output_tokens: 7 }),
  endRefused: stop("refusal"),
  error: (error: object) => event("error", { error }),
};

export const PROTOCOLS = [openAi, anthropic];
type Protocol = (typeof PROTOCOLS)[number];

export const saying = (wire: Protocol, text: string) => wire.begin + wire.text(text) + wire.end;

/** A reply's beginning, up to the end of one whole call. */
export const calling = (wire: Protocol, name: string, written: string, id = "c") =>
  wire.begin + wire.call({ index: 5, id }, name) + wire.fragment(5, written);
