import type { Pause, RunEvent } from "@agboss/runtime";
import { contentOf } from "../../serving/index.js";
import type { UIChunk } from "./chunks.js";

type EventOf<Type> = Extract<RunEvent, { readonly type: Type }>;
type Chunks = Generator<UIChunk, void, undefined>;

interface OpenText {
  readonly id: string;
  readonly step: string;
  text: string;
}

/**
 * Writes one assistant message from a run's events. The SDK's reader sets the rules: `finish-step` forgets the open
 * texts, a call's input is matched within the current step only, and an output for a call that it lacks is an error.
 */
export class MessageWriter {
  private readonly texts = new Map<string, OpenText>();
  private readonly said = new Set<string>();
  private readonly calls = new Map<string, "open" | "over">();
  private readonly pauses = new Map<string, Pause>();
  private count = 0;
  private isInStep = false;
  private isStepOver: boolean;

  /** Without an id, it goes on with a message that the client has, which holds the calls that were waiting. */
  constructor(private readonly messageId: string | undefined) {
    this.isStepOver = messageId !== undefined;
  }

  *begin({ executionId, thread }: RunEvent): Chunks {
    const { messageId } = this;
    yield {
      type: "start",
      ...(messageId !== undefined && { messageId }),
      messageMetadata: { executionId, thread },
    };
  }

  *take(event: RunEvent): Chunks {
    if (event.type === "token") return yield* this.token(event);
    if (event.type === "tokens-voided") return yield* this.endText(event.call, "voided");
    if ("step" in event) yield* this.endTexts(event.step);
    switch (event.type) {
      case "step-started":
        return yield stepChunk(event, "running");
      case "step-finished":
      case "step-failed":
      case "step-aborted":
        this.isStepOver = true;
        yield* this.dropCalls(event);
        return yield stepChunk(event, event.type.slice("step-".length));
      case "tool-started":
        if (this.calls.get(event.callId) === "over") return;
        // A call that was approved in an earlier response is in the step that the client is in.
        if (this.messageId !== undefined) yield* this.step();
        return yield this.openCall(event.callId, event.tool, event.args);
      case "tool-finished":
        return yield* this.toolFinished(event);
      case "pause-opened":
        return yield* this.pauseOpened(event);
      case "pause-closed":
        return yield* this.pauseClosed(event);
      case "result":
        return yield* this.result(event);
      case "run-failed":
        yield* this.end();
        if (event.error.code === "workflow.cancelled") return yield { type: "abort" };
        return yield* this.fail(event.error.message);
      default:
    }
  }

  *fail(errorText: string): Chunks {
    yield* this.end();
    yield { type: "error", errorText };
    yield { type: "finish", finishReason: "error" };
  }

  *end(): Chunks {
    yield* this.endTexts();
    if (this.isInStep) yield { type: "finish-step" };
    this.isInStep = false;
  }

  /** Begins the next step, unless a branch is still in this one. */
  private *step(): Chunks {
    if (!this.isStepOver || this.texts.size > 0 || [...this.calls.values()].includes("open")) return;
    yield* this.end();
    yield { type: "start-step" };
    this.isInStep = true;
    this.isStepOver = false;
  }

  private *token({ call, step, text }: Pick<EventOf<"token">, "call" | "step" | "text">): Chunks {
    let open = this.texts.get(call);
    if (!open) {
      yield* this.endTexts(step);
      yield* this.step();
      open = { id: `${call}:${++this.count}`, step, text: "" };
      this.texts.set(call, open);
      yield { type: "text-start", id: open.id };
    }
    open.text += text;
    yield { type: "text-delta", id: open.id, delta: text };
  }

  /** The protocol cannot take text back, so voided text is marked. */
  private *endText(call: string, voided?: "voided"): Chunks {
    const open = this.texts.get(call);
    if (!open) return;
    this.texts.delete(call);
    if (!voided) this.said.add(open.text);
    yield {
      type: "text-end",
      id: open.id,
      ...(voided && { providerMetadata: { agboss: { voided: true } } }),
    };
  }

  private *endTexts(ofStep?: string): Chunks {
    for (const [call, { step }] of this.texts) if ((ofStep ?? step) === step) yield* this.endText(call);
  }

  private *say(id: string, text: string): Chunks {
    yield* this.token({ call: id, step: id, text });
    yield* this.endText(id);
  }

  private openCall(toolCallId: string, toolName: string, input: unknown): UIChunk {
    this.calls.set(toolCallId, "open");
    return { type: "tool-input-available", toolCallId, toolName, input: input ?? {}, providerExecuted: true };
  }

  private closeCall(toolCallId: string): void {
    this.calls.set(toolCallId, "over");
    this.isStepOver = true;
  }

  private *toolFinished({
    callId: toolCallId,
    tool,
    result = null,
    error,
  }: EventOf<"tool-finished">): Chunks {
    if (this.calls.get(toolCallId) === "over") return;
    if (!this.calls.has(toolCallId)) yield this.openCall(toolCallId, tool, undefined);
    this.closeCall(toolCallId);
    yield error === undefined
      ? { type: "tool-output-available", toolCallId, output: result }
      : { type: "tool-output-error", toolCallId, errorText: error };
  }

  /** The calls of an agent that was stopped get no outcome of their own. */
  private *dropCalls({
    executionId,
    step,
  }: EventOf<"step-finished" | "step-failed" | "step-aborted">): Chunks {
    for (const [toolCallId, state] of this.calls) {
      if (state === "over" || !toolCallId.startsWith(`${executionId}:${step}@`)) continue;
      this.closeCall(toolCallId);
      yield { type: "tool-output-error", toolCallId, errorText: "The call was stopped." };
    }
  }

  private *pauseOpened({ executionId, ask, pause }: EventOf<"pause-opened">): Chunks {
    const { kind, tool, args, pauseId } = pause;
    const toolCallId = `${executionId}:${ask}`;
    if (kind === "approval" && tool !== undefined) {
      yield* this.step();
      yield this.openCall(toolCallId, tool, args);
      if (pauseId !== undefined) {
        return yield { type: "tool-approval-request", toolCallId, approvalId: pauseId };
      }
    }
    if (kind === "question" && typeof args.question === "string") yield* this.say(ask, args.question);
    this.pauses.set(ask, pause);
    yield { type: "data-pause", id: ask, data: pause };
  }

  /** A call that expires or is withdrawn is told of by the events of its tool or its step. */
  private *pauseClosed({ executionId, ask, outcome }: EventOf<"pause-closed">): Chunks {
    const pause = this.pauses.get(ask);
    if (pause) yield { type: "data-pause", id: ask, data: { ...pause, outcome } };
    const toolCallId = `${executionId}:${ask}`;
    if (!this.calls.has(toolCallId) && this.messageId !== undefined) return;
    if (outcome === "approved") this.calls.set(toolCallId, "open");
    if (outcome !== "rejected") return;
    this.closeCall(toolCallId);
    yield { type: "tool-output-denied", toolCallId };
  }

  private *result({ result }: EventOf<"result">): Chunks {
    yield* this.endTexts();
    if (result.status === "finished") {
      const { finish, output } = result;
      const { text } = contentOf(output);
      if (text && !this.said.has(text)) yield* this.say(finish, text);
      yield { type: "data-result", id: "result", data: { finish, output } };
    }
    yield* this.end();
    const waitsFor = result.pauses.some(({ kind }) => kind === "approval") ? "tool-calls" : "other";
    yield { type: "finish", finishReason: result.status === "finished" ? "stop" : waitsFor };
  }
}

function stepChunk(
  { step, node }: { readonly step: string; readonly node: string },
  status: string,
): UIChunk {
  return { type: "data-step", id: step, data: { node, status } };
}
