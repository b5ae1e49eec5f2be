import type { Visit } from "@agboss/core";
import type { RecordedCall } from "../effects/calls.js";
import { type ModelCall, sendToModel } from "../effects/model-call.js";
import type { Attempt } from "../engine/attempt.js";
import { PiiRefusedError } from "../errors/pii-errors.js";
import type { AssistantMessage, ChatMessage, ChatReply } from "../models/chat-model.js";
import { parseJson } from "../models/http/wire.js";
import type { Masked, Masker } from "./masker.js";
import type { Finding, Rule } from "./rule.js";

/** Journaled with a reply: all that is needed to send it, and what came before it, again as they were. */
interface Veiled {
  /** The run and the visit whose conversation it is part of. Anywhere else, it is text like any other. */
  readonly visit: string;
  /** The length of the journal when the request was made. */
  readonly upTo: number;
  readonly found: readonly Finding[];
  /** What the model wrote, if that had tokens: its text, and then each call's arguments. */
  readonly written?: readonly string[];
}

interface Reply extends AssistantMessage {
  readonly veiled?: Veiled;
  readonly calls: readonly RecordedCall[];
}

export async function refusalBy(masker: Masker, rule: Rule): Promise<PiiRefusedError> {
  return new PiiRefusedError(await masker.refusalOf(rule), { kind: rule.label, node: masker.options.node });
}

/** One model call, masked on its way out and restored on its way back. */
export class VeiledCall {
  private readonly id: string;

  constructor(
    private readonly attempt: Attempt,
    private readonly visit: Visit,
    private readonly call: ModelCall,
    private readonly masker: Masker,
    private readonly detect: (texts: readonly string[]) => Promise<Finding[]>,
  ) {
    this.id = `${attempt.run.executionId}:${visit.key}`;
  }

  /** Each message is masked by what was known when it was first sent, so a conversation only ever grows. */
  async exchange(): Promise<ChatReply> {
    const { attempt, visit, call, masker } = this;
    const upTo = attempt.run.journal.length;
    const messages: ChatMessage[] = [];
    let unsent: ChatMessage[] = [];
    for (const message of call.messages) {
      const { veiled } = message as Reply;
      if (veiled?.visit === this.id) {
        messages.push(...(await this.maskAll(unsent, veiled, messages.length === 0)));
        messages.push(rewritten(message as Reply, veiled.written));
        unsent = [];
      } else {
        unsent.push(message);
      }
    }
    const veiled = { visit: this.id, upTo, found: await this.detect(unsent.flatMap(textsOf)) };
    messages.push(...(await this.maskAll(unsent, veiled, messages.length === 0)));

    // The options of a closed question may come from the run. Any other tool is as it was compiled.
    const decision = call.decision && (await masker.maskData(call.decision()));
    const tools = call.decision
      ? (JSON.parse((await masker.maskValues(JSON.stringify(call.tools))).text) as ModelCall["tools"])
      : call.tools;
    (call.engineSignal ?? call.signal ?? attempt.signal).throwIfAborted();
    const reply = await sendToModel(attempt, visit, {
      ...call,
      messages,
      tools,
      decision: decision && (() => decision),
    });
    return {
      ...reply,
      message: await this.restored(reply.message, veiled),
      answers:
        reply.answers &&
        (parseJson(masker.vault.restoreJson(JSON.stringify(reply.answers))) as ChatReply["answers"]),
    };
  }

  private async maskAll(
    messages: readonly ChatMessage[],
    { upTo, found }: Veiled,
    isOpening: boolean,
  ): Promise<ChatMessage[]> {
    const { masker, visit, call } = this;
    masker.upTo = upTo;
    masker.known.addFindings(found);
    for (const text of messages.flatMap(textsOf)) masker.known.addFields(text, masker.options.fields);

    // Only a node's own input stops it. A value in an earlier turn would otherwise stop the thread for good.
    const isNode = !!call.engineSignal || ["agent", "router"].includes(call.caller.part.kind);
    const masked: ChatMessage[] = [];
    for (const message of messages) {
      const texts: Masked[] = [];
      for (const text of textsOf(message)) texts.push(await masker.mask(text));
      const [{ text, blocked } = { text: "", blocked: undefined }] = texts;
      const isInput = message === messages.at(-1) || (message.role === "system" && !!visit.item);
      if (blocked && isNode && isOpening && isInput) throw await refusalBy(masker, blocked);
      if (message.role === "assistant") {
        // What a provider wants back was made for other words.
        const calls = message.calls.map(({ id, name }) => ({ id, name, arguments: "" }));
        masked.push(
          rewritten(
            { role: "assistant", text, calls },
            texts.map((one) => one.text),
          ),
        );
      } else if (blocked && message.role === "tool") {
        masked.push({ ...message, text: `Tool error: ${await masker.refusalOf(blocked)}`, isError: true });
      } else if (message.role === "user" && message.attachments) {
        const attachments = message.attachments.map((one, index) => ({
          ...one,
          name: texts[index + 1]?.text ?? "",
        }));
        masked.push({ ...message, text, attachments });
      } else {
        masked.push({ ...message, text });
      }
    }
    return masked;
  }

  private async restored(message: AssistantMessage, veiled: Veiled): Promise<Reply> {
    const { masker, call } = this;
    // A summary outlives the turns by which its values were known, so a later run could not mask them again.
    if (call.caller.part.kind === "compaction") return message;
    const { vault } = masker;
    const isJson = /^\s*[[{]/.test(message.text) && parseJson(message.text) !== undefined;
    const text = isJson ? vault.restoreJson(message.text) : vault.restore(message.text);
    const calls: RecordedCall[] = [];
    for (const one of message.calls) {
      const args = vault.restoreJson(
        one.arguments,
        call.tools.find(({ name }) => name === one.name)?.parameters,
      );
      const { blocked } = await masker.maskValues(args);
      calls.push({ ...one, arguments: args, ...(blocked && { refusal: await masker.refusalOf(blocked) }) });
    }
    const reply = { ...message, text, calls };
    const written = textsOf(message);
    const differs = textsOf(reply).some((one, index) => one !== written[index]);
    return { ...reply, veiled: differs ? { ...veiled, written } : veiled };
  }
}

/** A message's text, and then its calls' arguments or its attachments' names. */
function textsOf(message: ChatMessage): string[] {
  if (message.role === "assistant") return [message.text, ...message.calls.map((call) => call.arguments)];
  return [message.text, ...((message.role === "user" && message.attachments) || []).map(({ name }) => name)];
}

/** A reply with these texts, and without what was noted on it here. */
function rewritten(
  { veiled: _veiled, ...message }: Reply,
  texts: readonly string[] = textsOf(message),
): AssistantMessage {
  const [text = "", ...args] = texts;
  const calls = message.calls.map(({ refusal: _refusal, ...call }, index) => ({
    ...call,
    arguments: args[index] ?? "",
  }));
  return { ...message, text, calls };
}
