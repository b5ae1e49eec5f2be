import type { ComponentId, DtoField, FieldType } from "@agboss/core";
import type { AnyLinks } from "../link/link.js";
import { type Fields, hasFields } from "./data.js";

const MASK = "***";

/** A copy of a valid value with `***` for each sensitive field, however deep. */
export function masked(links: AnyLinks, dto: ComponentId, value: unknown): Fields {
  return mask(links, [{ kind: "nested", dto }], value) as Fields;
}

/**
 * An approver's version of a value, with the sensitive fields that they could not see put back: those that are
 * still `***`, or left out.
 */
export function unmasked(links: AnyLinks, dto: ComponentId, edited: unknown, original: unknown): unknown {
  return restore(links, [{ kind: "nested", dto }], edited, original);
}

// A value does not say which alternative of a union it is, so a field is sensitive if it is in any of them.

function fieldsIn(links: AnyLinks, types: readonly FieldType[]): DtoField[] {
  return types
    .flatMap((type) => (type.kind === "nested" ? [type.dto] : type.kind === "oneOfDto" ? type.dtos : []))
    .flatMap((id) => links.ofKind(id, "dto").part.fields);
}

function itemTypes(types: readonly FieldType[], kind: "list" | "record"): FieldType[] {
  return types.flatMap((type) => (type.kind === kind ? [type.of] : []));
}

/** The types of an object's member, or `undefined` if it is sensitive. */
function memberTypes(links: AnyLinks, types: readonly FieldType[], key: string): FieldType[] | undefined {
  const fields = fieldsIn(links, types).filter(({ name }) => name === key);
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

function restore(links: AnyLinks, types: readonly FieldType[], edited: unknown, original: unknown): unknown {
  if (Array.isArray(edited) && Array.isArray(original)) {
    const inner = itemTypes(types, "list");
    const shown = original.map((item) => JSON.stringify(mask(links, inner, item)));
    return edited.map((item: unknown, index): unknown => {
      // An item that was only moved is found by how it looks. One that may be another's must not get its secrets.
      const [moved, twin] = shown.flatMap((text, at) => (text === JSON.stringify(item) ? [at] : []));
      const from =
        moved !== undefined && twin === undefined ? moved : edited.length === original.length ? index : -1;
      return restore(links, inner, item, original[from]);
    });
  }
  if (Array.isArray(edited))
    return edited.map((item) => restore(links, itemTypes(types, "list"), item, undefined));
  if (!hasFields(edited)) return edited;
  const before = hasFields(original) ? original : {};
  return Object.fromEntries(
    [...new Set([...Object.keys(edited), ...Object.keys(before)])].flatMap((key): [string, unknown][] => {
      const inner = memberTypes(links, types, key);
      const [now, then] = [edited, before].map((fields) =>
        Object.hasOwn(fields, key) ? fields[key] : undefined,
      );
      // A mask with nothing behind it is dropped, so that it never reaches a tool as a value.
      const value = inner ? restore(links, inner, now, then) : now === MASK || now === undefined ? then : now;
      return value === undefined ? [] : [[key, value]];
    }),
  );
}
