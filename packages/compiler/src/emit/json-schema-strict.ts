import type { Json, JsonSchema } from "@agboss/core";
import { inWords, mapped, rewritten, type Schemas } from "./json-schema-rewriting.js";

const LIMITS = { levels: 10, properties: 5000, enumValues: 1000, characters: 120_000 };
/** An enum with more values than this may have only so many characters. */
const LARGE_ENUM = { values: 250, characters: 15_000 };

const UNSUPPORTED = new Set(["default", "examples", "minLength", "maxLength"]);
const FORMATS: ReadonlySet<Json> = new Set(["date", "date-time", "duration", "email", "uuid"]);
/** Lookaround, named groups, back references, word boundaries and Unicode escapes. */
const UNSUPPORTED_IN_PATTERN = /\(\?(?!:)|\\[1-9bBkpPu]/;

/** For OpenAI's strict mode, or `undefined` if the schema holds free JSON or passes one of that mode's limits. */
export function strictSchema(schema: JsonSchema): JsonSchema | undefined {
  const strict = rewritten(schema, (one) => restructured(inWords(one, isUnsupported)));
  return isWithinLimits(strict) ? strict : undefined;
}

function isUnsupported(keyword: string, value: Json): boolean {
  if (keyword === "format") return !FORMATS.has(value);
  return keyword === "pattern" ? UNSUPPORTED_IN_PATTERN.test(value as string) : UNSUPPORTED.has(keyword);
}

function restructured(schema: JsonSchema): JsonSchema {
  const { description, ...bare } = schema;
  const described = (other: JsonSchema): JsonSchema => ({ ...other, ...(description && { description }) });
  if (schema.properties) {
    const required = new Set(schema.required as readonly string[]);
    const properties = mapped(schema.properties as Schemas, (field, name) =>
      required.has(name) ? field : orNull(field),
    );
    return { ...schema, properties, required: Object.keys(properties) };
  }
  if (schema.additionalProperties) {
    const pair = {
      type: "object",
      properties: { key: { type: "string" }, value: schema.additionalProperties },
      required: ["key", "value"],
      additionalProperties: false,
    };
    return described({ type: "array", items: pair });
  }
  if (schema.enum && !schema.type) {
    const values = schema.enum as readonly Json[];
    const ofType = (type: string): JsonSchema => ({
      type,
      enum: values.filter((one) => typeof one === type),
    });
    return described({ anyOf: [ofType("string"), ofType("number")] });
  }
  // Nothing may stand beside a reference.
  return schema.$ref && description ? described({ anyOf: [bare] }) : schema;
}

function orNull({ description, ...bare }: JsonSchema): JsonSchema {
  const options = (bare.anyOf as readonly JsonSchema[] | undefined) ?? [bare];
  const anyOf = options.some(({ type }) => type === "null") ? options : [...options, { type: "null" }];
  return { anyOf, ...(description && { description }) };
}

function isWithinLimits(root: JsonSchema): boolean {
  const total = { properties: 0, enumValues: 0, characters: 0 };
  const fits = (schema: JsonSchema, outer: number): boolean => {
    if (schema.type === "object" && !schema.properties) return false;
    const level = outer + Number(schema.type === "object" || schema.type === "array");
    const { properties = {}, $defs = {} } = schema as { properties?: Schemas; $defs?: Schemas };
    const values = (schema.enum ?? []) as readonly (string | number)[];
    const enumLength = values.join("").length;
    total.properties += Object.keys(properties).length;
    total.enumValues += values.length;
    total.characters += enumLength + [...Object.keys(properties), ...Object.keys($defs)].join("").length;
    if (values.length > LARGE_ENUM.values && enumLength > LARGE_ENUM.characters) return false;

    const inner = [Object.values(properties), Object.values($defs), schema.anyOf ?? [], schema.items ?? []];
    return level <= LIMITS.levels && inner.flat().every((one) => fits(one as JsonSchema, level));
  };
  return (
    fits(root, 0) &&
    total.properties <= LIMITS.properties &&
    total.enumValues <= LIMITS.enumValues &&
    total.characters <= LIMITS.characters
  );
}
