import { type DtoField, type DtoPart, type FieldType, ruleHolds, ruleText } from "@agboss/core";
import { notAnObject } from "./collections.js";
import { type Fields, hasFields } from "./data.js";
import { unknownKeyReason } from "./unknown-key.js";
import type { ValidationMode } from "./validators.js";
import type { Reader, Walk } from "./walk.js";

interface Slot {
  readonly name: string;
  readonly read: Reader;
  readonly isOptional: boolean;
  readonly fallback: unknown;
  readonly isNullAbsent: boolean;
  /** Every object inherits a `constructor` and a `toString`, which are not its data. */
  readonly mustBeOwn: boolean;
}

/** Reads one DTO. `readerOf` is first called when a value arrives, so a DTO may contain itself. */
export function objectReader(
  part: DtoPart,
  mode: ValidationMode,
  readerOf: (type: FieldType) => Reader,
): Reader {
  const isStrict = mode !== "lenient";
  const names = new Set(part.fields.map(({ name }) => name));
  let slots: readonly Slot[] | undefined;

  const noteUnknownKeys = (value: Fields, walk: Walk): void => {
    for (const key of Object.keys(value)) {
      if (names.has(key) || value[key] === undefined) continue;
      walk.dropped++;
      if (isStrict && !walk.isFull) walk.report(unknownKeyReason(key, part, value), key);
    }
  };

  return (value, walk) => {
    if (!hasFields(value)) return notAnObject(value, walk);
    walk.open();
    slots ??= part.fields.map((field) => slotOf(field, readerOf(field.type), mode));
    if (isStrict || walk.choices) noteUnknownKeys(value, walk);

    const issuesBefore = walk.issues.length;
    const result: Fields = {};
    for (const { name, read, isOptional, fallback, isNullAbsent, mustBeOwn } of slots) {
      const given = mustBeOwn && !Object.hasOwn(value, name) ? undefined : value[name];
      if (given !== undefined && !(given === null && isNullAbsent)) {
        walk.kept++;
        result[name] = walk.at(name, read, given);
      } else if (fallback !== undefined) {
        const { kept } = walk;
        result[name] = walk.at(name, read, fallback);
        walk.kept = kept;
      } else {
        if (!isOptional) walk.report("is required", name);
        continue;
      }
      walk.charge(name.length + 3);
    }
    if (walk.issues.length === issuesBefore) {
      for (const rule of part.rules) if (!ruleHolds(rule, result)) walk.report(ruleText(rule));
    }
    return result;
  };
}

function slotOf(field: DtoField, read: Reader, mode: ValidationMode): Slot {
  const mayBeLeftOut = field.optional === true || field.default !== undefined;
  return {
    name: field.name,
    read: field.nullable ? orNull(read) : field.optional ? withoutNull(read) : read,
    isOptional: field.optional === true,
    fallback: field.default,
    isNullAbsent: mode === "fromModel" && mayBeLeftOut && !field.nullable,
    mustBeOwn: field.name in Object.prototype,
  };
}

function orNull(read: Reader): Reader {
  return (value, walk) => {
    if (value !== null) return read(value, walk);
    walk.charge(5);
    return null;
  };
}

function withoutNull(read: Reader): Reader {
  return (value, walk) =>
    value === null ? walk.report("must not be null; leave it out instead") : read(value, walk);
}
