import { known, type Shape, type SucceededEntry, type ToolEffect, valueAt } from "@agboss/core";
import { HandlerContext } from "../context/handler-context.js";
import type { Attempt } from "../engine/attempt.js";
import { messageOf } from "../errors/agboss-error.js";
import type { AnyLinks } from "../link/link.js";
import { type OpenReply, reasonOf } from "./agent-turn.js";
import { parseArguments } from "./model-call.js";
import type { Performed } from "./perform.js";
import { callMethod, settle } from "./user-code.js";

/** Runs one tool call. Its value is the text that the model reads: a tool's failure is a result, not the agent's. */
export function performTool(attempt: Attempt, { key, visit, reply, call: index }: ToolEffect): Performed {
  const { app, journal } = attempt.run;
  const call = known((valueAt(journal, reply) as OpenReply).message.calls[index], "a tool call");
  const tools = app.links
    .ofKind(visit.node.component, "agent")
    .part.tools.map((id) => app.links.ofKind(id, "tool"));
  const component = tools.find(({ part }) => part.name === call.name);
  if (!component) {
    const names = tools.map(({ part }) => part.name).join(", ") || "none";
    return { type: "succeeded", key, value: `Tool error: there is no such tool. The tools are: ${names}` };
  }

  const { part } = component;
  const { timeout, maxResultBytes } = app.settings.ofTool(visit.execution.workflow, part.id);
  const result = (text: string): SucceededEntry => ({
    type: "succeeded",
    key,
    value: truncated(text, maxResultBytes),
  });
  const failure = (error: unknown): SucceededEntry => result(`Tool error: ${messageOf(error)}`);
  const validated = (value: () => unknown, what: "input" | "output"): unknown => {
    try {
      return app.validators.of(
        shapeOf(app.links, part[what]),
        what === "input" ? "strict" : "lenient",
      )(value());
    } catch (cause) {
      throw new Error(`invalid ${what}: ${reasonOf(cause)}`, { cause });
    }
  };

  let outcome: Performed;
  try {
    const args = [
      validated(() => parseArguments(call.arguments), "input"),
      new HandlerContext(attempt, visit),
    ];
    outcome = settle(
      () => callMethod(attempt, visit, { component, method: "run", args }),
      (value) => result(JSON.stringify(validated(() => value, "output"))),
      (cause) => new Error(messageOf(cause)),
    );
  } catch (error) {
    return failure(error);
  }
  if (!(outcome instanceof Promise)) return outcome;

  const pending = outcome.catch(failure);
  return new Promise((resolve) => {
    const stopTimer = app.container.clock.schedule(timeout, () => {
      const reason = new DOMException(`timed out after ${timeout.milliseconds / 1000} s`, "TimeoutError");
      resolve(failure(reason));
      attempt.abort(reason);
    });
    attempt.onAbort = stopTimer;
    void pending.then(resolve).finally(stopTimer);
  });
}

export function shapeOf(links: AnyLinks, dto: string): Shape {
  return { dto, label: links.get(dto).part.className, list: false };
}

function truncated(text: string, maxBytes: number): string {
  // No code unit takes more than three bytes.
  const size = text.length * 3 <= maxBytes ? 0 : Buffer.byteLength(text);
  if (size <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes));
  return `${text.slice(0, read)}\n[truncated: the result has ${size} bytes, and the limit is ${maxBytes}]`;
}
