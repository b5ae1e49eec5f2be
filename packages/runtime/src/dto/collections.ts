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

export const readJsonObject: Reader = recordReader(readPlainData);

export function notAnObject(value: unknown, walk: Walk): undefined {
  return walk.report(`must be an object, but is ${sortOf(value)}`);
}
