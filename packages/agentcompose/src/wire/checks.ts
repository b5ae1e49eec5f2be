// A small vocabulary for stating the wire's shapes. It needs no schema compiler, so the SDK loads quickly.
import { isRecord } from "../support/json.js";

export interface Problem {
  /** A JSON Pointer to the value at fault. */
  path: string;
  message: string;
}

export type Check = (value: unknown, path: string) => Iterable<Problem>;

/** A reply must not grow with the number of faults in a message. */
export const MAX_PROBLEMS = 10;

export function problemsOf(check: Check, value: unknown): Problem[] {
  const problems: Problem[] = [];
  for (const problem of check(value, "")) if (problems.push(problem) === MAX_PROBLEMS) break;
  return problems;
}

export function summaryOf(subject: string, problems: readonly Problem[]): string {
  return `${subject}: ${problems.map(({ path, message }) => `${path || "it"} ${message}`).join("; ")}.`;
}

export function childPath(path: string, key: string): string {
  return `${path}/${key.slice(0, 100).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function is(expected: string, holds: (value: unknown) => boolean): Check {
  return (value, path) => (holds(value) ? [] : [{ path, message: `must be ${expected}` }]);
}

export function text(expected: string, holds: (value: string) => boolean): Check {
  return is(expected, (value) => typeof value === "string" && holds(value));
}

export const anything: Check = () => [];
export const string = text("a string", () => true);
export const record = is("an object", isRecord);

export function oneOf(...values: readonly string[]): Check {
  return text(values.map((value) => `"${value}"`).join(" or "), (value) => values.includes(value));
}

export function list(item: Check, { mayBeEmpty = false } = {}): Check {
  return function* (value, path) {
    if (!Array.isArray(value)) {
      yield { path, message: "must be an array" };
      return;
    }
    if (value.length === 0 && !mayBeEmpty) yield { path, message: "must not be empty" };
    for (const [index, each] of value.entries()) yield* item(each, `${path}/${index}`);
  };
}

type Fields = Readonly<Record<string, Check>>;

/** An object with these fields and no others. A field that is `undefined` is absent, as it is in JSON. */
export function object(required: Fields, optional: Fields = {}): Check {
  const checks = new Map(Object.entries({ ...required, ...optional }));
  return function* (value, path) {
    if (!isRecord(value)) {
      yield { path, message: "must be an object" };
      return;
    }
    for (const key of Object.keys(required)) {
      if (value[key] === undefined) yield { path: childPath(path, key), message: "is required" };
    }
    for (const [key, field] of Object.entries(value)) {
      if (field === undefined) continue;
      const fieldPath = childPath(path, key);
      yield* checks.get(key)?.(field, fieldPath) ?? [{ path: fieldPath, message: "is not a known field" }];
    }
  };
}

/** Adds a rule that concerns several fields of an object. */
export function where(
  check: Check,
  message: string,
  holds: (value: Record<string, unknown>) => boolean,
): Check {
  return function* (value, path) {
    yield* check(value, path);
    if (isRecord(value) && !holds(value)) yield { path, message };
  };
}

/** One of several objects, told apart by a field. */
export function tagged(tag: string, variants: Fields): Check {
  const checks = new Map<unknown, Check>(Object.entries(variants));
  const knownTag = oneOf(...Object.keys(variants));
  return (value, path) => {
    if (!isRecord(value)) return record(value, path);
    return checks.get(value[tag])?.(value, path) ?? knownTag(value[tag], childPath(path, tag));
  };
}
