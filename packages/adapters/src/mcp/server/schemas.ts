import type { JsonSchema } from "@agboss/core";
import type { OfferedStart } from "../../serving/index.js";

/** What every start's tool takes beside the start's own input. */
const CALL_OPTIONS = {
  thread: {
    type: "string",
    description: "To continue a conversation, the `thread` of an earlier result. Leave it out to begin one.",
  },
  idempotencyKey: {
    type: "string",
    description: "Optional, and not with `thread`. Repeating a call with its key gives the first call's run.",
  },
};

const PAUSE = {
  type: "object",
  properties: {
    pauseId: { type: "string" },
    kind: { enum: ["approval", "question"] },
    summary: { type: "string" },
    args: { type: "object" },
    role: { type: "string", description: "The role that answers. The caller cannot." },
    expiresAt: { type: "string" },
    answerSchema: { type: "object", description: "For a question, the JSON Schema of its answer." },
  },
  required: ["kind", "summary", "args"],
};

/** A tool's arguments are an object, so a list goes in `input`. So does an object with a field named like an option. */
export function isWrapped({ inputSchema: { type, properties } }: OfferedStart): boolean {
  return type !== "object" || Object.keys(properties ?? {}).some((name) => Object.hasOwn(CALL_OPTIONS, name));
}

export function argumentsSchemaOf(start: OfferedStart): JsonSchema {
  const { $defs, ...input } = start.inputSchema;
  const own: JsonSchema = isWrapped(start)
    ? { type: "object", properties: { input }, required: ["input"], additionalProperties: false }
    : input;
  return {
    ...own,
    properties: { ...(own.properties as JsonSchema), ...CALL_OPTIONS },
    ...($defs !== undefined && { $defs }),
  };
}

/** How a run stands. Without `finishes`, its output may be anything. */
export function runSchemaOf(finishes: OfferedStart["finishes"] = []): JsonSchema {
  const outputs = finishes.map(({ schema }, index) => embeddable(schema, index === 0 ? "" : `${index}_`));
  const definitions = outputs.flatMap((one) => one.definitions);
  const [only = {}, another] = outputs.map(({ schema }) => schema);
  return {
    type: "object",
    properties: {
      executionId: { type: "string" },
      thread: { type: "string" },
      status: { enum: ["running", "paused", "finished", "failed", "cancelled"] },
      finish: { type: "string", ...(finishes.length > 0 && { enum: finishes.map(({ name }) => name) }) },
      output: another ? { anyOf: outputs.map(({ schema }) => schema) } : only,
      pauses: { type: "array", items: PAUSE },
      error: {
        type: "object",
        properties: { code: { type: "string" }, message: { type: "string" } },
        required: ["code", "message"],
      },
    },
    required: ["executionId", "thread", "status"],
    ...(definitions.length > 0 && { $defs: Object.fromEntries(definitions) }),
  };
}

/** References are read from the root, where the definitions of several schemas must not meet. */
function embeddable(
  whole: JsonSchema,
  prefix: string,
): { readonly schema: JsonSchema; readonly definitions: (readonly [string, JsonSchema])[] } {
  const text = JSON.stringify(whole, (key, value: unknown) =>
    key === "$ref" && typeof value === "string"
      ? value.replace("#/$defs/", () => `#/$defs/${prefix}`)
      : value,
  );
  const { $defs = {}, ...schema } = JSON.parse(text) as JsonSchema & { $defs?: Record<string, JsonSchema> };
  return { schema, definitions: Object.entries($defs).map(([name, one]) => [prefix + name, one] as const) };
}
