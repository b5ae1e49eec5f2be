import type { Json, Visit } from "@agboss/core";
import type { Attempt } from "../engine/attempt.js";
import { callModel, type ModelCall, parseArguments } from "./model-call.js";

/** A closed question for a model, answered through a tool with one field. */
export interface Question extends Omit<ModelCall, "tools"> {
  readonly tool: string;
  readonly description: string;
  readonly field: string;
  readonly schema: Json;
}

/**
 * Returns the field's value, unchecked. Tool choice is never forced, since some providers refuse that; so a reply
 * that is nothing but the value, bare or as JSON, counts too. Nothing is ever picked out of prose.
 */
export async function decide(attempt: Attempt, visit: Visit, question: Question): Promise<unknown> {
  const { tool, description, field, schema } = question;
  const parameters = {
    type: "object",
    properties: { [field]: schema },
    required: [field],
    additionalProperties: false,
  };
  const { calls, text } = await callModel(attempt, visit, {
    ...question,
    tools: [{ name: tool, description, parameters }],
  });
  const [call, second] = calls;
  if (second || (call && call.name !== tool)) return undefined;
  try {
    const value = parseArguments(call?.arguments ?? text);
    return typeof value === "object" && value !== null && !Array.isArray(value)
      ? (value as Record<string, unknown>)[field]
      : value;
  } catch {
    return call ? undefined : text.trim();
  }
}
