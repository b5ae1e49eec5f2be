import { choicesText, type DtoPart } from "@agboss/core";
import { notAnObject } from "./collections.js";
import { type Fields, hasFields } from "./data.js";
import type { DtoIssue } from "./validation-error.js";
import type { Reader, Walk } from "./walk.js";

export interface Alternative {
  readonly part: DtoPart;
  readonly read: Reader;
}

/** A `@OneOf` field that several alternatives have, and that so tells them apart. */
interface Tag {
  readonly name: string;
  readonly values: ReadonlyMap<Alternative, readonly (string | number)[]>;
}

interface Attempt {
  readonly alternative: Alternative;
  readonly result: unknown;
  readonly issues: readonly DtoIssue[];
  readonly size: number;
  readonly kept: number;
  readonly dropped: number;
}

/**
 * Reads a value as the alternative that keeps most of it, even if that one finds issues: falling back to a
 * smaller alternative would drop the faulty field and hide the mistake.
 */
export function unionReader(alternatives: readonly Alternative[]): Reader {
  const tags = tagsOf(alternatives);
  const names = alternatives.map(({ part }) => part.className).join(", ");

  const read: Reader = (value, walk) => {
    if (!hasFields(value)) return notAnObject(value, walk);
    const chosen = walk.choices?.get(read)?.get(value);
    if (chosen) return chosen(value, walk);

    let candidates = alternatives;
    for (const { name, values } of tags) {
      const given = value[name] as string | number | null | undefined;
      if (given === undefined || given === null) continue;
      const fitting = candidates.filter((one) => values.get(one)?.includes(given) ?? true);
      if (fitting.length === 0) {
        const allowed = new Set(candidates.flatMap((one) => values.get(one) ?? []));
        return walk.report(`must be ${choicesText([...allowed])}`, name);
      }
      if (fitting.some((one) => values.has(one))) candidates = fitting;
    }
    if (candidates.length === 1) return candidates[0]?.read(value, walk);

    const { alternative, result, issues, size, kept, dropped } = bestAttempt(candidates, value, walk);
    // An outer union reads this value once for each of its alternatives. Choosing anew would be exponential.
    walk.choices?.set(
      read,
      (walk.choices.get(read) ?? new Map<object, Reader>()).set(value, alternative.read),
    );
    walk.size = size;
    walk.kept = kept;
    walk.dropped = dropped;
    if (issues.length > 0) {
      if (!walk.isFull) walk.issues.push(...issues);
      walk.report(`must be one of ${names} (it is closest to ${alternative.part.className})`);
    }
    return result;
  };
  return read;
}

function bestAttempt(candidates: readonly Alternative[], value: Fields, walk: Walk): Attempt {
  const { issues, size, kept, dropped, choices } = walk;
  walk.choices ??= new Map();
  const attempts: Attempt[] = [];
  let exact: Attempt | undefined;
  for (const alternative of candidates) {
    walk.issues = [];
    walk.size = size;
    walk.kept = kept;
    walk.dropped = dropped;
    const result = alternative.read(value, walk);
    const attempt: Attempt = {
      alternative,
      result,
      issues: walk.issues,
      size: walk.size,
      kept: walk.kept,
      dropped: walk.dropped,
    };
    attempts.push(attempt);
    if (attempt.issues.length === 0 && attempt.dropped === dropped) {
      exact = attempt;
      break;
    }
  }
  walk.issues = issues;
  walk.choices = choices;
  return (
    exact ??
    attempts.reduce((best, one) =>
      (one.kept - best.kept || best.issues.length - one.issues.length) > 0 ? one : best,
    )
  );
}

function tagsOf(alternatives: readonly Alternative[]): Tag[] {
  const byName = new Map<string, Map<Alternative, readonly (string | number)[]>>();
  for (const alternative of alternatives) {
    for (const { name, type } of alternative.part.fields) {
      if (type.kind !== "oneOf" || name in Object.prototype) continue;
      const values = byName.get(name) ?? new Map<Alternative, readonly (string | number)[]>();
      byName.set(name, values.set(alternative, type.values));
    }
  }
  return [...byName].filter(([, values]) => values.size > 1).map(([name, values]) => ({ name, values }));
}
