import type { ComponentId, DtoField, FieldType } from "@agboss/core";
import type { AnyLinks } from "../link/link.js";
import { type Fields, hasFields } from "./data.js";
import { type DtoIssue, DtoValidationError } from "./validation-error.js";

const MASK = "***";

/** A copy of a valid value with `***` for each sensitive field, however deep. */
export function masked(links: AnyLinks, dto: ComponentId, value: unknown): Fields {
  return mask(links, [{ kind: "nested", dto }], value) as Fields;
}

/**
 * An approver's version of a value, with the sensitive fields that they could not see put back: those that are
 * still `***`, or left out. Throws `DtoValidationError` for a `***` that stands for nothing.
 */
export function unmasked(links: AnyLinks, dto: ComponentId, edited: unknown, original: unknown): unknown {
  const issues: DtoIssue[] = [];
  const whole = restore({ links, types: [{ kind: "nested", dto }], path: "", issues }, edited, original);
  if (issues.length > 0) throw new DtoValidationError(links.get(dto).part.className, issues.slice(0, 20));
  return whole;
}

// A value does not say which alternative of a union it is, so a field is sensitive if it is in any of them.

function alternativesOf(links: AnyLinks, types: readonly FieldType[]): (readonly DtoField[])[] {
  return types
    .flatMap((type) => (type.kind === "nested" ? [type.dto] : type.kind === "oneOfDto" ? type.dtos : []))
    .map((id) => links.ofKind(id, "dto").part.fields);
}

function itemTypes(types: readonly FieldType[], kind: "list" | "record"): FieldType[] {
  return types.flatMap((type) => (type.kind === kind ? [type.of] : []));
}

/** The types of an object's member, or `undefined` if it is sensitive. */
function memberTypes(links: AnyLinks, types: readonly FieldType[], key: string): FieldType[] | undefined {
  const fields = alternativesOf(links, types)
    .flat()
    .filter(({ name }) => name === key);
  if (fields.some(({ sensitive }) => sensitive)) return undefined;
  return [...new Set([...fields.map(({ type }) => type), ...itemTypes(types, "record")])];
}

function mask(links: AnyLinks, types: readonly FieldType[], value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mask(links, itemTypes(types, "list"), item));
  if (!hasFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => {
      const inner = memberTypes(links, types, key);
      return [key, inner ? mask(links, inner, member) : MASK];
    }),
  );
}

/** Where a value stands in the arguments. */
interface Spot {
  readonly links: AnyLinks;
  readonly types: readonly FieldType[];
  readonly path: string;
  readonly issues: DtoIssue[];
}

function restore(spot: Spot, edited: unknown, original: unknown): unknown {
  if (Array.isArray(edited)) return restoreList(spot, edited, Array.isArray(original) ? original : []);
  return hasFields(edited) ? restoreFields(spot, edited, hasFields(original) ? original : {}) : edited;
}

function restoreFields(spot: Spot, edited: Fields, original: Fields): Fields {
  const { links, types } = spot;
  const given = Object.keys(edited);
  // What is left out is not put back into another alternative of a union, which has no such field.
  const keepable = alternativesOf(links, types)
    .map((fields) => fields.map(({ name }) => name))
    .filter((names) => given.every((key) => names.includes(key)))
    .flat();
  return Object.fromEntries(
    [...new Set([...given, ...keepable])].flatMap((key): [string, unknown][] => {
      const path = spot.path === "" ? key : `${spot.path}.${key}`;
      const inner = memberTypes(links, types, key);
      const [now, then] = [edited, original].map((fields) =>
        Object.hasOwn(fields, key) ? fields[key] : undefined,
      );
      if (!inner && now === MASK && then === undefined) {
        spot.issues.push({
          path,
          reason: `is ${MASK}, but no one hidden value belongs here; give it in full`,
        });
      }
      const kept = now === MASK || now === undefined ? then : now;
      const value = inner ? restore({ ...spot, types: inner, path }, now, then) : kept;
      return value === undefined ? [] : [[key, value]];
    }),
  );
}

/**
 * An item must never get another's secrets. So items are either all edited in place, or else found by what could be
 * seen of them; one that has both moved and changed, or that has lost a look-alike, gets none.
 */
function restoreList(spot: Spot, edited: readonly unknown[], original: readonly unknown[]): unknown[] {
  const types = itemTypes(spot.types, "list");
  const seen = [edited, original].map((items) => items.map((item) => visible(spot.links, types, item)));
  const [now = [], then = []] = seen.map((items) => items.map((item) => JSON.stringify(item)));
  const [placesNow, placesThen] = [placesOf(now), placesOf(then)];
  const changed = now.flatMap((look, index) => (look === then[index] ? [] : [index]));
  const isInPlace =
    now.length === then.length &&
    changed.every((index) => !placesThen.has(now[index] ?? "")) &&
    (changed.length < 2 || areRecognised(seen.map((items) => changed.map((index) => items[index]))));

  const sources = new Map<number, number | undefined>();
  for (const [look, places] of placesNow) {
    const from = isInPlace ? places : placesThen.get(look);
    if (from?.length === places.length) places.forEach((place, index) => sources.set(place, from[index]));
  }
  return edited.map((item, index) =>
    restore({ ...spot, types, path: `${spot.path}[${index}]` }, item, original[sources.get(index) ?? -1]),
  );
}

/** Whether each changed item still has a value that only its original had, and none that only another had. */
function areRecognised([now = [], then = []]: readonly (readonly unknown[])[]): boolean {
  const traitsOf = (item: unknown): string[] =>
    hasFields(item) ? Object.entries(item).map((trait) => JSON.stringify(trait)) : [];
  const holders = new Map<string, number | "several">();
  then.forEach((item, index) => {
    for (const trait of traitsOf(item)) holders.set(trait, holders.has(trait) ? "several" : index);
  });
  return now.every((item, index) => {
    const pointsAt = traitsOf(item)
      .map((trait) => holders.get(trait))
      .filter((holder) => typeof holder === "number");
    return pointsAt.length > 0 && pointsAt.every((holder) => holder === index);
  });
}

function placesOf(looks: readonly string[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  looks.forEach((look, index) => {
    const known = places.get(look);
    if (known) known.push(index);
    else places.set(look, [index]);
  });
  return places;
}

/** A value without its sensitive fields, and with its keys in order, since a form or a database may reorder them. */
function visible(links: AnyLinks, types: readonly FieldType[], value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => visible(links, itemTypes(types, "list"), item));
  if (!hasFields(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .flatMap((key): [string, unknown][] => {
        const inner = memberTypes(links, types, key);
        return inner ? [[key, visible(links, inner, value[key])]] : [];
      }),
  );
}
