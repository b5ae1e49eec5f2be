import { choicesText, decimalStringFormat, type FieldType, type Format, FORMATS } from "@agboss/core";
import { sizeOf, sortOf } from "./data.js";
import type { Reader } from "./walk.js";

export type ScalarType = Exclude<FieldType, { kind: "list" | "record" | "json" | "nested" | "oneOfDto" }>;

/** Gives the first thing that is wrong with a value. */
type Check = (value: unknown) => string | undefined;

export function scalarReader(type: ScalarType): Reader {
  const faultOf = checkOf(type);
  return (value, walk) => {
    walk.charge(sizeOf(value));
    const fault = faultOf(value);
    return fault === undefined ? value : walk.report(fault);
  };
}

function checkOf(type: ScalarType): Check {
  switch (type.kind) {
    case "text":
      return text(type.minLength, type.maxLength, type.pattern);
    case "integer":
    case "decimal":
      return number(type.kind === "integer", type.min, type.max);
    case "flag":
      return (value) => (typeof value === "boolean" ? undefined : expected("true or false", value));
    case "format":
      return formatted(FORMATS[type.format]);
    case "decimalString":
      return formatted(decimalStringFormat(type.scale));
    case "oneOf": {
      const [values, fault] = [new Set<unknown>(type.values), `must be ${choicesText(type.values)}`];
      return (value) => (values.has(value) ? undefined : fault);
    }
  }
}

function text(min = 0, max = Infinity, pattern?: string): Check {
  const form = pattern === undefined ? undefined : new RegExp(pattern, "u");
  return (value) => {
    if (typeof value !== "string") return expected("a string", value);
    if (!hasCharacters(value, min)) {
      return min === 1 ? "must not be empty" : `must have ${min} or more characters`;
    }
    if (hasCharacters(value, max + 1)) return `must have ${max} or fewer characters`;
    return form?.test(value) === false ? `must match /${pattern}/` : undefined;
  };
}

/** Whether it has at least that many. As in JSON Schema, a character is a code point, which takes one or two units. */
function hasCharacters(value: string, count: number): boolean {
  if (value.length < count || value.length >= count * 2) return value.length >= count;
  let found = 0;
  for (let at = 0; at < value.length; at += (value.codePointAt(at) ?? 0) > 0xffff ? 2 : 1) found++;
  return found >= count;
}

function number(isWhole: boolean, min = -Infinity, max = Infinity): Check {
  return (value) => {
    if (typeof value !== "number" || !Number.isFinite(value)) {
      return expected(isWhole ? "a whole number" : "a number", value);
    }
    if (isWhole && !Number.isSafeInteger(value)) {
      return Number.isInteger(value)
        ? `must be within ±${Number.MAX_SAFE_INTEGER}`
        : "must be a whole number";
    }
    if (value < min) return `must be ${min} or more`;
    return value > max ? `must be ${max} or less` : undefined;
  };
}

function formatted(format: Format): Check {
  return (value) => {
    if (typeof value !== "string") return expected(format.expected, value);
    return format.test(value) ? undefined : `must be ${format.expected}`;
  };
}

function expected(what: string, value: unknown): string {
  return `must be ${what}, but is ${sortOf(value)}`;
}
