import type { Json, JsonSchema } from "@agboss/core";
import type { Offer } from "../../serving/index.js";

const COMPONENTS = "#/components/schemas/";

export const TEXT = { type: "string" };
const TIME = { type: "string", format: "date-time" };

export const ref = (name: string): JsonSchema => ({ $ref: COMPONENTS + name });

/** A name as OpenAPI allows it for a component. */
export const keyOf = (...names: string[]): string =>
  names.map((name) => name.replace(/[^\w.-]/g, (one) => `_${one.charCodeAt(0).toString(16)}`)).join(".");

/** `required` comes before `optional` in the properties. */
export function object(required: Record<string, Json>, optional: Record<string, Json> = {}): JsonSchema {
  return { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
}

export const closed = (schema: JsonSchema): JsonSchema => ({ ...schema, additionalProperties: false });

const PAUSE = object(
  { kind: { enum: ["approval", "question"] }, node: TEXT, args: { type: "object" }, summary: TEXT },
  {
    pauseId: { ...TEXT, description: "It is withheld from the run's owner when a role answers." },
    agent: TEXT,
    tool: TEXT,
    role: TEXT,
    expiresAt: TIME,
  },
);

/** The schemas of the document: the app's own, and those of what the routes wrap round them. */
export function schemasOf({ starts, answers }: Offer): Record<string, JsonSchema> {
  const schemas: Record<string, JsonSchema> = {};
  /** In a document, `#/$defs/…` would be looked up from its root, so each definition becomes a component. */
  function add(key: string, { $defs = {}, ...schema }: JsonSchema): JsonSchema {
    const moved = (one: unknown): JsonSchema =>
      JSON.parse(JSON.stringify(one), (name, value: unknown) =>
        name === "$ref" && typeof value === "string"
          ? value.replace(/^#\/\$defs\//, `${COMPONENTS}${key}.`)
          : value,
      ) as JsonSchema;
    schemas[key] = moved(schema);
    for (const [name, definition] of Object.entries($defs as object)) {
      schemas[`${key}.${name}`] = moved(definition);
    }
    return ref(key);
  }

  for (const { name, inputSchema, workflow, finishes } of starts) {
    add(keyOf("input", name), inputSchema);
    const outputs = finishes.map(({ name: finish, schema }) =>
      object({ finish: { const: finish }, output: add(keyOf("output", workflow, finish), schema) }),
    );
    const unfinished = object({ status: { not: { const: "finished" } } });
    add(keyOf("run", workflow), { allOf: [ref("Run"), { anyOf: [...outputs, unfinished] }] });
  }
  const typed = [...answers].map(([name, { schema }]) => add(keyOf("answer", name), schema));
  const answer = (required: Record<string, Json>, optional = {}): JsonSchema =>
    closed(object(required, { pauseId: TEXT, ...optional }));

  return {
    ...schemas,
    Run: object(
      {
        executionId: TEXT,
        thread: TEXT,
        workflow: TEXT,
        status: { enum: ["running", "paused", "finished", "failed", "cancelled"] },
        startedAt: TIME,
        updatedAt: TIME,
        pauses: { type: "array", items: ref("Pause") },
      },
      { finish: TEXT, output: {}, error: object({ code: TEXT, message: TEXT }) },
    ),
    Pause: PAUSE,
    Pauses: object(
      {
        items: {
          type: "array",
          items: {
            allOf: [
              ref("Pause"),
              object({ executionId: TEXT, thread: TEXT, askedAt: TIME }, { owner: TEXT }),
            ],
          },
        },
      },
      { next: { ...TEXT, description: "The `cursor` of the next page, if there is one." } },
    ),
    Answer: {
      oneOf: [
        answer({ approved: { type: "boolean" } }, { reason: TEXT, overrideArguments: { type: "object" } }),
        answer({ reply: TEXT }),
        ...(typed.length > 0 ? [answer({ answer: { anyOf: typed } })] : []),
      ],
    },
    Health: object({ status: { enum: ["healthy", "degraded", "unhealthy"] } }),
    Refusal: object({
      error: object({ code: TEXT, message: TEXT }, { issues: { type: "array", items: { type: "object" } } }),
    }),
  };
}
