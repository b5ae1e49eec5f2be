import { type Fields, hasFields, put, sizeOf, sortOf } from "./data.js";
import { Walk } from "./walk.js";

/**
 * A deep copy of a value that has no DTO. As in JSON, `toJSON` is called, and `undefined` is left out of objects
 * and becomes `null` in lists. What JSON would lose or distort, and a value over the limits, is refused.
 */
export function copyPlainData(value: unknown, label: string): unknown {
  return new Walk(label).run(readPlainData, value);
}

export function readPlainData(given: unknown, walk: Walk): unknown {
  const value = hasToJson(given) ? given.toJSON(String(walk.path.at(-1) ?? "")) : given;
  if (Array.isArray(value)) return readItems(value, walk);
  if (hasFields(value)) return readFields(value, walk);
  const isPlain =
    value === undefined ||
    value === null ||
    typeof value === "string" ||
    typeof value === "boolean" ||
    Number.isFinite(value);
  if (!isPlain) return walk.report(`must be plain data that JSON can hold, but is ${sortOf(value)}`);
  walk.charge(sizeOf(value));
  return value;
}

function hasToJson(value: unknown): value is { toJSON(key: string): unknown } {
  return typeof value === "object" && value !== null && typeof (value as Fields).toJSON === "function";
}

function readItems(items: readonly unknown[], walk: Walk): unknown[] {
  walk.open();
  const result: unknown[] = [];
  for (let index = 0; index < items.length && !walk.isFull; index++) {
    result.push(walk.at(index, readPlainData, items[index]) ?? null);
  }
  return result;
}

function readFields(fields: Fields, walk: Walk): Fields {
  walk.open();
  const result: Fields = {};
  for (const key of Object.keys(fields)) {
    if (walk.isFull) break;
    const field = walk.at(key, readPlainData, fields[key]);
    if (field === undefined) continue;
    walk.charge(key.length + 3);
    walk.kept++;
    put(result, key, field);
  }
  return result;
}
