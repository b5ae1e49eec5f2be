import { type Fields, hasFields, put, sortOf } from "./data.js";
import { readPlainData } from "./limits.js";
import type { Reader, Walk } from "./walk.js";

export function listReader(readItem: Reader, minItems = 0, maxItems = Infinity): Reader {
  return (value, walk) => {
    if (!Array.isArray(value)) return walk.report(`must be a list, but is ${sortOf(value)}`);
    walk.open();
    if (value.length < minItems) {
      walk.report(minItems === 1 ? "must not be empty" : `must have ${minItems} or more items`);
    }
    if (value.length > maxItems) walk.report(`must have ${maxItems} or fewer items`);
    const result: unknown[] = [];
    for (let index = 0; index < value.length && !walk.isFull; index++) {
      result.push(walk.at(index, readItem, value[index]));
    }
    return result;
  };
}

export function recordReader(readEntry: Reader): Reader {
  return (value, walk) => {
    if (!hasFields(value)) return notAnObject(value, walk);
    walk.open();
    const result: Fields = {};
    for (const key of Object.keys(value)) {
      if (walk.isFull) break;
      const entry = value[key];
      if (entry === undefined) continue;
      walk.charge(key.length + 3);
      walk.kept++;
      put(result, key, walk.at(key, readEntry, entry));
    }
    return result;
  };
}

/** Also takes a record as `[{ key, value }]`. */
export function orPairs(readRecord: Reader): Reader {
  return (value, walk) => {
    if (!Array.isArray(value)) return readRecord(value, walk);
    const record: Fields = {};
    for (const pair of value as unknown[]) {
      const { key, value: entry, ...others } = hasFields(pair) ? pair : ({} as Fields);
      if (typeof key !== "string" || entry === undefined || Object.keys(others).length > 0) {
        return walk.report("must be an object, or a list of { key, value } pairs");
      }
      if (Object.hasOwn(record, key)) return walk.report("is given twice", key);
      put(record, key, entry);
    }
    return readRecord(record, walk);
  };
}

export const readJsonObject: Reader = recordReader(readPlainData);

export function notAnObject(value: unknown, walk: Walk): undefined {
  return walk.report(`must be an object, but is ${sortOf(value)}`);
}
