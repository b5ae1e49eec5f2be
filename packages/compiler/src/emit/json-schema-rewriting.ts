import type { Json, JsonSchema } from "@agboss/core";

// What the dialects share. They read only the keywords that `jsonSchemaOf` writes.

export type Schemas = Readonly<Record<string, JsonSchema>>;

/** Rewrites a schema and every schema in it, the innermost first. */
export function rewritten(schema: JsonSchema, rewrite: (schema: JsonSchema) => JsonSchema): JsonSchema {
  const inner = (one: Json): JsonSchema => rewritten(one as JsonSchema, rewrite);
  const keywords = Object.entries(schema).map(([keyword, value]): [string, Json] => {
    switch (keyword) {
      case "properties":
      case "$defs":
        return [keyword, mapped(value as Schemas, inner)];
      case "anyOf":
        return [keyword, (value as readonly Json[]).map(inner)];
      case "items":
      case "additionalProperties":
        return [keyword, value === false ? value : inner(value)];
      default:
        return [keyword, value];
    }
  });
  return rewrite(Object.fromEntries(keywords));
}

export function mapped(schemas: Schemas, map: (schema: JsonSchema, name: string) => JsonSchema): Schemas {
  return Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, map(schema, name)]));
}

/** Moves keywords into the description, where the model still reads them. The validator enforces them either way. */
export function inWords(schema: JsonSchema, isMoved: (keyword: string, value: Json) => boolean): JsonSchema {
  const keywords = Object.entries(schema);
  const notes = keywords
    .filter(([keyword, value]) => isMoved(keyword, value))
    .map(
      ([keyword, value]) =>
        `${keyword}: ${keyword === "pattern" ? (value as string) : JSON.stringify(value)}`,
    )
    .join("; ");
  if (notes === "") return schema;
  return {
    ...Object.fromEntries(keywords.filter(([keyword, value]) => !isMoved(keyword, value))),
    description: typeof schema.description === "string" ? `${schema.description} (${notes})` : notes,
  };
}
