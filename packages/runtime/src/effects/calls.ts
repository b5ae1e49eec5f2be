import {
  type AgentPart,
  basesOf,
  type Call,
  type ComponentId,
  known,
  type PausePart,
  type Shape,
  type SucceededEntry,
  type ToolPart,
  valueAt,
  type Visit,
} from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { DtoValidationError } from "../dto/validation-error.js";
import type { Attempt } from "../engine/attempt.js";
import type { Run } from "../engine/run.js";
import { messageOf } from "../errors/agboss-error.js";
import type { AnyLinks, Linked } from "../link/link.js";
import type { ToolCall } from "../models/chat-model.js";
import type { Duration } from "../units/units.js";
import type { OpenReply } from "./agent-turn.js";
import { parseArguments } from "./model-call.js";
import type { Performed } from "./perform.js";

// What the effects of one tool call share.

/** `arguments` are a model's, and an `input` is a person's. */
const MODES = { arguments: "fromModel", input: "strict", output: "lenient" } as const;

/** What an agent can call. */
export type Callable = ToolPart | PausePart;

export function toolsOf({ app }: Run, visit: Visit): readonly Linked<Callable>[] {
  return app.steps.agent(visit).tools;
}

export function callablesOf(links: AnyLinks, part: AgentPart): Linked<Callable>[] {
  const tools = part.tools.map((id) => links.get(id) as Linked<Callable>);
  if (!part.rag) return tools;
  const bases = basesOf(part, "tool").map((id) => links.ofKind(id, "rag"));
  return [...tools, ...bases.map((base) => ({ ...base, part: base.part.tool }))];
}

/** Whether its calls may have to wait for someone. */
export function isGated(part: Callable): boolean {
  return part.kind === "pause" || part.channel !== undefined;
}

/** A call as the journal has it. */
export interface RecordedCall extends ToolCall {
  /** Set if a PII policy blocks its arguments. */
  readonly refusal?: string;
}

/** The tool that a call names, if the agent has it, and the arguments as the model wrote them. */
export function calledBy(
  run: Run,
  visit: Visit,
  call: Call,
): { tool: Linked<Callable> | undefined; text: string; refusal: string | undefined } {
  const { calls } = (valueAt(run.journal, call.reply) as OpenReply).message;
  const { name, arguments: text, refusal }: RecordedCall = known(calls[call.index], "a tool call");
  return { tool: toolsOf(run, visit).find(({ part }) => part.name === name), text, refusal };
}

export function inputDtoOf(part: Callable): ComponentId {
  return part.kind === "tool" ? part.input : part.input.dto;
}

/** The arguments in the DTO's own form. Throws what the model should read, if they do not fit. */
export function argumentsOf(app: Assembly, part: Callable, text: string): unknown {
  return checkedAs(app, inputDtoOf(part), "arguments", () => parseArguments(text));
}

export function checkedAs(
  app: Assembly,
  dto: ComponentId,
  what: keyof typeof MODES,
  value: () => unknown,
): unknown {
  try {
    return app.validators.of(shapeOf(app.links, dto), MODES[what])(value());
  } catch (cause) {
    throw new Error(`invalid ${what === "output" ? what : "input"}: ${reasonOf(cause)}`, { cause });
  }
}

export function shapeOf(links: AnyLinks, dto: ComponentId): Shape {
  return { dto, label: links.get(dto).part.className, list: false };
}

/** A validation failure as a model reads it: the paths and the reasons. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof DtoValidationError)) return messageOf(error);
  return error.issues.map(({ path, reason }) => (path === "" ? reason : `${path}: ${reason}`)).join("; ");
}

/** Runs a tool's code. Whatever it throws, and its timeout, become an entry too. */
export function withinTimeout(
  attempt: Attempt,
  timeout: Duration,
  code: () => Performed,
  failure: (error: unknown) => SucceededEntry,
): Performed {
  let outcome: Performed;
  try {
    outcome = code();
  } catch (error) {
    return failure(error);
  }
  if (!(outcome instanceof Promise)) return outcome;

  const pending = outcome;
  return new Promise((resolve) => {
    const stopTimer = attempt.run.app.clock.schedule(timeout, () => {
      const reason = new DOMException(`timed out after ${timeout.milliseconds / 1000} s`, "TimeoutError");
      resolve(failure(reason));
      attempt.abort(reason);
    });
    const end = (entry: SucceededEntry): void => {
      stopTimer();
      resolve(entry);
    };
    attempt.onAbort = stopTimer;
    pending.then(end, (error: unknown) => end(failure(error)));
  });
}
