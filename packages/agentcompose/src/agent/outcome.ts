// What a handler gives, turned into what may travel.
import { isRecord, wireCopy } from "../support/json.js";
import { type Check, problemsOf, summaryOf } from "../wire/checks.js";
import { AgentError, ErrorCodes, isAgentError } from "../wire/errors.js";
import * as shapes from "../wire/shapes.js";
import type { Part, Result, RpcError, TaskEvent } from "../wire/types.js";

/** A copy that the handler can no longer change, or an error that tells it what is wrong. */
export function emitted<Value>(subject: string, check: Check, value: Value): Value {
  const copy = wireCopy(value, subject, ErrorCodes.InternalError);
  const problems = problemsOf(check, copy);
  if (problems.length === 0) return copy;
  throw new AgentError(ErrorCodes.InternalError, summaryOf(`${subject} is invalid`, problems));
}

/** A result cannot be empty, so a handler that returns nothing gets what it streamed, or else an empty text. */
export function resultOf(returned: unknown, history: readonly TaskEvent[]): Result {
  const result = isRecord(returned) ? returned : { parts: returned ?? [] };
  const isEmpty = Array.isArray(result.parts) && result.parts.length === 0;
  const filled = isEmpty ? { ...result, parts: streamed(history) } : result;
  return emitted("The handler's result", shapes.result, filled) as unknown as Result;
}

function streamed(history: readonly TaskEvent[]): Part[] {
  const parts: Part[] = [];
  for (const event of history) {
    if (event.type !== "message") continue;
    const { delta } = event;
    const last = parts.at(-1);
    if (delta.kind === "text" && last?.kind === "text" && last.mediaType === delta.mediaType) {
      last.text += delta.text;
    } else parts.push({ ...delta });
  }
  return parts.length > 0 ? parts : [{ kind: "text", text: "" }];
}

/** Some errors, such as those of child processes, quote a stack in their message. */
const STACK_FRAME = /\r?\n[ \t]+at [^\r\n]*/g;

export function failureOf(thrown: unknown, redact: (text: string) => string): RpcError {
  const clean = (text: string): string => redact(text).replace(STACK_FRAME, "");
  const said = isRecord(thrown) ? thrown.message : thrown;
  const message = typeof said === "string" && said !== "" ? clean(said) : "The agent failed.";
  if (!isAgentError(thrown)) return { code: ErrorCodes.InternalError, message };
  try {
    const data = JSON.stringify(thrown.data, (_key, value: unknown) =>
      typeof value === "string" ? clean(value) : value,
    );
    return { code: thrown.code, message, data: JSON.parse(data) };
  } catch {
    // There is no data, or it is not JSON. The code and the message matter more.
    return { code: thrown.code, message };
  }
}
