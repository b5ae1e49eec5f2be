import { AgentError, ErrorCodes } from "../wire/errors.js";

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The value as it would arrive over a wire, sharing nothing with the original. */
export function wireCopy<Value>(
  value: Value,
  subject: string,
  code: number = ErrorCodes.InvalidParams,
): Value {
  try {
    const text = JSON.stringify(value) as string | undefined;
    return (text === undefined ? undefined : JSON.parse(text)) as Value;
  } catch {
    throw new AgentError(code, `${subject} cannot be written as JSON. Remove any cycle or BigInt.`);
  }
}
