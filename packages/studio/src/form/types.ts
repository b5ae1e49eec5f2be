// What the page needs to know of a field's type.
import type { ComponentId, DtoField, FieldType } from "@agboss/core";
import type { FormType, Model } from "../api/index.js";

export type Dtos = Model["dtos"];
export type Fields = Readonly<Record<string, unknown>>;

export function asFields(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

export function fieldsOf(type: FormType, dtos: Dtos): readonly DtoField[] {
  if (type.kind === "fields") return type.fields;
  return type.kind === "nested" ? (dtos[type.dto]?.fields ?? []) : [];
}

export function dtosOf(type: FieldType): readonly ComponentId[] {
  if ("of" in type) return dtosOf(type.of);
  return type.kind === "nested" ? [type.dto] : type.kind === "oneOfDto" ? type.dtos : [];
}

export function typeText(type: FormType, dtos: Dtos): string {
  switch (type.kind) {
    case "list":
    case "record":
      return `${type.kind} of ${typeText(type.of, dtos)}`;
    case "nested":
    case "oneOfDto":
      return dtosOf(type)
        .map((id) => dtos[id]?.className)
        .join(" | ");
    case "oneOf":
      return type.values.length > 4
        ? `one of ${type.values.length}`
        : type.values.map((value) => JSON.stringify(value)).join(" | ");
    default:
      return (type.kind === "format" ? type.format : type.kind).replace(
        /[A-Z]/g,
        (letter) => ` ${letter.toLowerCase()}`,
      );
  }
}

export function limitsOf(type: FormType): string {
  const range = (min: number | undefined, max: number | undefined, unit = ""): string => {
    if (min === undefined && max === undefined) return "";
    const text =
      max === undefined ? `at least ${min ?? 0}` : min === undefined ? `at most ${max}` : `${min} to ${max}`;
    return unit ? `${text} ${unit}${(max ?? min) === 1 ? "" : "s"}` : text;
  };
  switch (type.kind) {
    case "text":
      return [range(type.minLength, type.maxLength, "character"), type.pattern && `matches ${type.pattern}`]
        .filter(Boolean)
        .join(", ");
    case "integer":
    case "decimal":
      return range(type.min, type.max);
    case "list":
      return range(type.minItems, type.maxItems, "item");
    default:
      return "";
  }
}

/** What a form begins with: defaults, and the objects and items that have to be there. */
export function blankOf(type: FormType, dtos: Dtos): unknown {
  switch (type.kind) {
    case "nested":
    case "fields":
      return Object.fromEntries(
        fieldsOf(type, dtos).map((field) => {
          // The compiler refuses a DTO that has to contain itself, so this ends.
          const isEmpty = field.optional ?? (field.nullable && dtosOf(field.type).length > 0);
          return [
            field.name,
            field.default ?? (isEmpty ? (field.optional ? undefined : null) : blankOf(field.type, dtos)),
          ];
        }),
      );
    case "list":
      return Array.from({ length: Math.min(type.minItems ?? 0, 10) }, () => blankOf(type.of, dtos));
    case "record":
    case "json":
      return {};
    case "flag":
      return false;
    default:
      return undefined;
  }
}

/** As the runtime writes the path of an issue: `lines[2].quantity`, or `labels["two words"]`. */
export function pathTo(path: string, key: string | number): string {
  if (typeof key === "number" || !/^[\p{L}_$][\p{L}\d_$]*$/u.test(key)) {
    return `${path}[${JSON.stringify(key)}]`;
  }
  return path === "" ? key : `${path}.${key}`;
}
