import type { Schema } from "@agboss/adapters/mcp";
import { literal } from "../source/literals.js";

const FORMATS = new Map([
  ["email", "Email"],
  ["uri", "Url"],
  ["uuid", "Uuid"],
  ["date-time", "DateTime"],
  ["date", "DateOnly"],
  ["duration", "Duration"],
]);

export function textDecoratorOf({ raw }: Schema): string {
  return FORMATS.get(String(raw.format)) ?? "Text";
}

/** The options for the limits that a field decorator has. The server enforces any others. */
export function limitsOf(schema: Schema): string[] {
  const { type, raw } = schema;
  const limit = (option: string, keyword = option): string[] => {
    const value = raw[keyword];
    // zod gives every integer the bounds of the safe range.
    const isLimit = typeof value === "number" && Math.abs(value) < Number.MAX_SAFE_INTEGER;
    return isLimit && (type === "number" || Number.isInteger(value)) ? [`${option}: ${value}`] : [];
  };
  if (type === "integer" || type === "number") {
    return [...limit("min", "minimum"), ...limit("max", "maximum")];
  }
  if (type === "array") return [...limit("minItems"), ...limit("maxItems")];
  if (type !== "string" || textDecoratorOf(schema) !== "Text") return [];
  const pattern = isPattern(raw.pattern) ? [`pattern: ${literal(raw.pattern)}`] : [];
  return [...limit("minLength"), ...limit("maxLength"), ...pattern];
}

/** A server in another language may use its own dialect. */
function isPattern(pattern: unknown): pattern is string {
  try {
    return typeof pattern === "string" && !!new RegExp(pattern, "u");
  } catch {
    return false;
  }
}
