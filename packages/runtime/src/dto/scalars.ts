import { choicesText, decimalStringFormat, type FieldType, type Format, FORMATS } from "@agboss/core";
import * as z from "zod/mini";
import { sizeOf, sortOf } from "./data.js";
import type { Reader } from "./walk.js";

export type ScalarType = Exclude<FieldType, { kind: "list" | "record" | "json" | "nested" | "oneOfDto" }>;

export function scalarReader(type: ScalarType): Reader {
  const schema = schemaOf(type);
  return (value, walk) => {
    walk.charge(sizeOf(value));
    if (z.validate(schema, value)) return value;
    return walk.isFull
      ? undefined
      : walk.report(schema.safeParse(value).error?.issues[0]?.message ?? "is not valid");
  };
}

function schemaOf(type: ScalarType): z.ZodMiniType {
  switch (type.kind) {
    case "text": {
      const { minLength, maxLength, pattern } = type;
      const checks: z.core.$ZodCheck<string>[] = [];
      if (minLength === 1) checks.push(z.minLength(1, "must not be empty"));
      else if (minLength) checks.push(z.minLength(minLength, `must have ${minLength} or more characters`));
      if (maxLength !== undefined) {
        checks.push(z.maxLength(maxLength, `must have ${maxLength} or fewer characters`));
      }
      if (pattern !== undefined) checks.push(z.regex(new RegExp(pattern, "u"), `must match /${pattern}/`));
      return z.string(expecting("a string")).check(...checks);
    }
    case "integer":
    case "decimal": {
      const { kind, min, max } = type;
      const checks: z.core.$ZodCheck<number>[] = [];
      if (kind === "integer") {
        checks.push(
          z.refine(Number.isSafeInteger, {
            error: ({ input }) =>
              Number.isInteger(input)
                ? `must be within ±${Number.MAX_SAFE_INTEGER}`
                : "must be a whole number",
          }),
        );
      }
      if (min !== undefined) checks.push(z.gte(min, `must be ${min} or more`));
      if (max !== undefined) checks.push(z.lte(max, `must be ${max} or less`));
      return z.number(expecting(kind === "integer" ? "a whole number" : "a number")).check(...checks);
    }
    case "flag":
      return z.boolean(expecting("true or false"));
    case "format":
      return formatted(FORMATS[type.format]);
    case "decimalString":
      return formatted(decimalStringFormat(type.scale));
    case "oneOf":
      return z.literal(type.values, `must be ${choicesText(type.values)}`);
  }
}

function formatted({ expected, test }: Format): z.ZodMiniType {
  return z.string(expecting(expected)).check(z.refine(test, `must be ${expected}`));
}

function expecting(expected: string): { error: (issue: { readonly input?: unknown }) => string } {
  return { error: ({ input }) => `must be ${expected}, but is ${sortOf(input)}` };
}
