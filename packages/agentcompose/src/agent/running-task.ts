import { randomUUID } from "node:crypto";
import type { TaskLog } from "../task-log.js";
import { is, list, oneOf, string } from "../wire/checks.js";
import { AgentError, ErrorCodes } from "../wire/errors.js";
import * as shapes from "../wire/shapes.js";
import { canMove } from "../wire/states.js";
import type { Artifact, Part, Task } from "../wire/types.js";
import type { AgentContext } from "./define-agent.js";
import { emitted } from "./outcome.js";

type Reporters = Pick<
  AgentContext,
  "signal" | "status" | "message" | "progress" | "artifact" | "requestInput"
>;

const settableState = oneOf("working", "input-required");
const number = is("a number", (value) => typeof value === "number");
const promptParts = list(shapes.part, { mayBeEmpty: true });

/** One task between its handler and its caller. It lets only legal moves into the log. */
export class RunningTask {
  readonly #controller = new AbortController();
  readonly #heldArtifacts: Artifact[] = [];
  /** Answers to `ctx.status("input-required")` that the handler has not asked for yet. */
  readonly #unreadAnswers: Part[][] = [];
  #onAnswer: ((input: Part[]) => void) | undefined;

  constructor(readonly log: TaskLog) {}

  reporters(): Reporters {
    const { log } = this;
    const taskId = log.id;
    const report =
      <Args extends unknown[]>(action: (...args: Args) => void) =>
      (...args: Args): void => {
        if (!log.hasEnded) action(...args);
      };
    return {
      signal: this.#controller.signal,
      status: report((state, message) => {
        emitted("The state of ctx.status", settableState, state);
        if (state === "working" && log.state === "input-required") {
          throw new AgentError(
            ErrorCodes.InvalidState,
            "Only the caller's answer takes a task back to working. Await ctx.requestInput().",
          );
        }
        log.appendStatus(state, optionalText("ctx.status", "message", message));
      }),
      message: report((delta) => {
        log.append({
          type: "message",
          taskId,
          delta: emitted("The part of ctx.message", shapes.part, delta),
        });
      }),
      progress: report((percent, message) => {
        const detail = { ...percentage(percent), ...optionalText("ctx.progress", "message", message) };
        if (log.state === "working") log.append({ type: "progress", taskId, ...detail });
      }),
      artifact: report((parts, name) => {
        this.#heldArtifacts.push({
          id: `artifact_${randomUUID()}`,
          ...optionalText("ctx.artifact", "name", name),
          parts: emitted("The list of parts of ctx.artifact", shapes.parts, parts),
          createdAt: new Date().toISOString(),
        });
        if (log.state === "working") this.#work();
      }),
      requestInput: (prompt) => this.#requestInput(prompt),
    };
  }

  provideInput(input: Part[]): void {
    const { state } = this.log;
    if (state !== "input-required") {
      throw new AgentError(ErrorCodes.InvalidState, `The task is ${state}, so it takes no input.`, { state });
    }
    this.#work();
    if (this.#onAnswer) this.#onAnswer(input);
    else this.#unreadAnswers.push(input);
    this.#onAnswer = undefined;
  }

  /** A handler that ends while its question is open withdraws the question. */
  end(outcome: Pick<Task, "result" | "error">): void {
    this.#work();
    this.log.end(outcome);
  }

  cancel(): void {
    if (!canMove(this.log.state, "canceled")) return;
    this.log.appendStatus("canceled");
    this.#controller.abort();
    this.#onAnswer?.([]);
  }

  #work(): void {
    const { log } = this;
    if (canMove(log.state, "working")) log.appendStatus("working");
    for (const artifact of this.#heldArtifacts.splice(0)) {
      log.append({ type: "artifact", taskId: log.id, artifact });
    }
  }

  async #requestInput(given: Part[] = []): Promise<Part[]> {
    const { log } = this;
    if (log.hasEnded) return [];
    const prompt = emitted("The prompt of ctx.requestInput", promptParts, given);
    if (this.#onAnswer) {
      throw new AgentError(
        ErrorCodes.InvalidState,
        "The task already waits for input. Await one ctx.requestInput() before the next.",
      );
    }
    const unread = this.#unreadAnswers.shift();
    if (unread) return unread;

    if (prompt.length > 0) {
      const message = prompt.flatMap((part) => (part.kind === "text" ? [part.text] : [])).join("\n");
      log.appendStatus("input-required", message ? { message, prompt } : { prompt });
    } else if (log.state === "working") log.appendStatus("input-required");
    return new Promise((resolve) => (this.#onAnswer = resolve));
  }
}

function optionalText(reporter: string, field: string, text: string | undefined): Record<string, string> {
  return text === undefined ? {} : { [field]: emitted(`The ${field} of ${reporter}`, string, text) };
}

/** `done / total` may overshoot or be NaN, which should not fail a task. */
function percentage(percent: number | undefined): { percent?: number } {
  if (percent === undefined || Number.isNaN(percent)) return {};
  const held = typeof percent === "number" ? Math.min(100, Math.max(0, percent)) : percent;
  return { percent: emitted("The percent of ctx.progress", number, held) };
}
