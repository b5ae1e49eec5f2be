import { SEARCH_QUERY, type SucceededEntry, type ToolEffect, valueAt } from "@agboss/core";
import { HandlerContext } from "../context/handler-context.js";
import { copy } from "../dto/copy.js";
import { masked } from "../dto/sensitive.js";
import type { Attempt } from "../engine/attempt.js";
import { messageOf } from "../errors/agboss-error.js";
import { featureOf } from "../link/features.js";
import { argumentsOf, calledBy, checkedAs, isGated, toolsOf, withinTimeout } from "./calls.js";
import type { Clearance } from "./pauses/decision.js";
import type { Performed } from "./perform.js";
import { callMethod, settle } from "./user-code.js";

/** Runs one tool call. Its value is the text that the model reads: a tool's failure is a result, not the agent's. */
export function performTool(attempt: Attempt, { key, visit, call, clearance: entry }: ToolEffect): Performed {
  const { run } = attempt;
  const { app, journal } = run;
  const skipped = (text: string): SucceededEntry => ({ type: "succeeded", key, skipped: true, value: text });
  const { tool, text, refusal } = calledBy(run, visit, call);
  if (refusal !== undefined) return skipped(`Tool error: ${refusal}`);
  if (!tool) {
    const names =
      toolsOf(run, visit)
        .map(({ part }) => part.name)
        .join(", ") || "none";
    return skipped(`Tool error: there is no such tool. The tools are: ${names}`);
  }

  const { part } = tool;
  const clearance = entry === undefined ? undefined : (valueAt(journal, entry) as Clearance);
  if (clearance?.refusal !== undefined) return skipped(`Tool error: ${clearance.refusal}`);
  // The tool was given its channel after the call was recorded.
  if (!clearance && isGated(part)) {
    return skipped("Tool error: the call was not approved; call the tool again");
  }
  if (part.kind === "pause") return skipped(JSON.stringify(clearance?.answer ?? null));

  let input: unknown;
  try {
    input = copy(clearance?.arguments) ?? argumentsOf(app, part, text);
  } catch (error) {
    return skipped(`Tool error: ${messageOf(error)}`);
  }
  const { timeout, maxResultBytes } = app.settings.ofTool(visit.execution.workflow, part.id);
  const note = clearance?.arguments
    ? `\n[The approver changed the arguments to ${JSON.stringify(masked(app.links, part.input, input))}]`
    : "";
  const result = (value: string): SucceededEntry => ({
    type: "succeeded",
    key,
    value: truncated(value + note, maxResultBytes),
  });
  const args = [input, new HandlerContext(attempt, visit)];
  return withinTimeout(
    attempt,
    timeout,
    () =>
      settle(
        () =>
          part.input === SEARCH_QUERY.id
            ? featureOf(app, "knowledge").retrieve(
                attempt,
                visit,
                app.links.ofKind(part.id, "rag"),
                (input as { query: string }).query,
              )
            : callMethod(attempt, visit, { component: tool, method: "run", args }),
        (value) => result(JSON.stringify(checkedAs(app, part.output, "output", () => value))),
        (cause) => new Error(messageOf(cause)),
      ),
    (error) => result(`Tool error: ${messageOf(error)}`),
  );
}

function truncated(text: string, maxBytes: number): string {
  // No code unit takes more than three bytes.
  const size = text.length * 3 <= maxBytes ? 0 : Buffer.byteLength(text);
  if (size <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes));
  return `${text.slice(0, read)}\n[truncated: the result has ${size} bytes, and the limit is ${maxBytes}]`;
}
