import type { StartPart } from "@agboss/core";
import { type DtoIssue, DtoValidationError } from "../dto/validation-error.js";
import type { ValidationMode, Validators } from "../dto/validators.js";

export interface StartValue {
  readonly value: unknown;
  readonly lengths: Readonly<Record<string, number>>;
}

/** Validates and copies what a caller gives a start: one value, or an object of several. */
export function readStartInput(
  { input, name }: StartPart,
  given: unknown,
  validators: Validators,
  mode: ValidationMode = "strict",
): StartValue {
  const [first] = input;
  if (first && first.field === undefined) {
    const value = validators.of(first.shape, mode)(given);
    return { value, lengths: first.shape.list ? { "": (value as unknown[]).length } : {} };
  }

  const label = `The input of "${name}"`;
  const fields = input.map(({ field = "" }) => field);
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new DtoValidationError(label, [
      { path: "", reason: `must be an object with ${fields.join(", ")}` },
    ]);
  }
  const issues: DtoIssue[] = Object.keys(given)
    .filter((key) => mode === "strict" && !fields.includes(key))
    .map((key) => ({ path: key.slice(0, 100), reason: `is not one of its fields: ${fields.join(", ")}` }));
  const value: Record<string, unknown> = {};
  const lengths: Record<string, number> = {};
  for (const { field = "", shape } of input) {
    try {
      value[field] = validators.of(shape, mode)((given as Record<string, unknown>)[field]);
      if (shape.list) lengths[field] = (value[field] as unknown[]).length;
    } catch (error) {
      if (!(error instanceof DtoValidationError)) throw error;
      issues.push(
        ...error.issues.map(({ path, reason }) => ({
          path: /^(\[|$)/.test(path) ? field + path : `${field}.${path}`,
          reason,
        })),
      );
    }
  }
  if (issues.length > 0) throw new DtoValidationError(label, issues.slice(0, 20));
  return { value, lengths };
}
