import type { DtoField, DtoPart, FieldType } from "@agboss/core";
import { hasFields } from "../../dto/data.js";
import type { ScalarType } from "../../dto/scalars.js";
import type { Links } from "../../link/link.js";
import { parseJson } from "../../models/http/wire.js";
import { type Edit, edited, jsonIn } from "../../pii/json-spans.js";

export type Scalar = string | number | boolean;

/** Where a value stands. */
export interface Place {
  /** The fields that it may be, or be an item of. */
  readonly fields: readonly DtoField[];
  readonly isSensitive: boolean;
}

export const ANYWHERE: Place = { fields: [], isSensitive: false };

/** An app's DTOs, known by their keys, since a model, an error or an untyped action may hold one anywhere. */
export class Forms {
  private readonly byField = new Map<string, DtoPart[]>();
  private readonly members = new Map<DtoField, DtoField>();

  constructor(links: Pick<Links, "parts">) {
    for (const part of links.parts().filter((one) => one.kind === "dto")) {
      for (const { name } of part.fields) this.byField.set(name, [...(this.byField.get(name) ?? []), part]);
    }
  }

  /** In an object that is no DTO, such as one that a model got wrong, a member is any field of its name. */
  placeOf(key: string, keys: readonly string[], around: Place): Place {
    const named = this.byField.get(key) ?? [];
    const matching = named.filter(
      ({ fields }) =>
        keys.every((one) => fields.some(({ name }) => name === one)) &&
        fields.every((field) => !!field.optional || field.default !== undefined || keys.includes(field.name)),
    );
    const fields = (matching.length > 0 ? matching : named).flatMap((dto) =>
      dto.fields.filter(({ name }) => name === key),
    );
    return {
      fields: [...fields, ...around.fields.flatMap((field) => this.memberOf(field) ?? [])],
      isSensitive: around.isSensitive || fields.some(({ sensitive }) => sensitive),
    };
  }

  /** A copy, in which `change` has had each scalar, and each key that is data. */
  map(value: unknown, change: (scalar: Scalar, place: Place) => Scalar, place = ANYWHERE): unknown {
    if (value === null || value === undefined) return value;
    if (Array.isArray(value)) return value.map((item) => this.map(item, change, place));
    if (!hasFields(value)) {
      const mayHoldJson = typeof value === "string" && !place.isSensitive && value.includes("{");
      return change(mayHoldJson ? this.mapWithin(value, change) : (value as Scalar), place);
    }
    const keys = Object.keys(value);
    // A model in strict mode writes a record as a list of these.
    const isPair = keys.join() === "key,value";
    const isRecord = place.fields.some((field) => this.memberOf(field));
    return Object.fromEntries(
      keys.map((key) => [
        isPair || (this.byField.has(key) && !isRecord) ? key : change(key, { ...place, fields: [] }),
        this.map(value[key], change, this.placeOf(key, keys, place)),
      ]),
    );
  }

  /** For a field that holds a record: the same field, as if it held one of that record's values. */
  private memberOf(field: DtoField): DtoField | undefined {
    let { type } = field;
    while (type.kind === "list") type = type.of;
    if (type.kind !== "record") return undefined;
    if (!this.members.has(field)) this.members.set(field, { ...field, type: type.of });
    return this.members.get(field);
  }

  /** The sensitive members of the JSON in a text, whole or cut short. */
  private mapWithin(text: string, change: (scalar: Scalar, place: Place) => Scalar): string {
    const members = jsonIn(text).objects.flatMap(({ members: all }) => {
      const keys = all.map(({ key }) => key);
      return all.map((member) => ({ ...member, place: this.placeOf(member.key, keys, ANYWHERE) }));
    });
    const edits: Edit[] = [];
    for (const { start, end, place } of members.sort((a, b) => a.start - b.start)) {
      const source = text.slice(start, end);
      if (start < (edits.at(-1)?.end ?? 0) || !(place.isSensitive || /^".*\{/s.test(source))) continue;
      const value = parseJson(source) ?? (source === "null" ? null : source.replace(/^"/, ""));
      const changed = JSON.stringify(this.map(value, change, place));
      if (changed !== JSON.stringify(value)) edits.push({ start, end, text: changed });
    }
    return edited(text, edits);
  }
}

/** The type of the scalars that a field holds, if it holds any itself. */
export function scalarTypeOf(type: FieldType): ScalarType | undefined {
  if (type.kind === "list" || type.kind === "record") return scalarTypeOf(type.of);
  return type.kind === "json" || type.kind === "nested" || type.kind === "oneOfDto" ? undefined : type;
}
