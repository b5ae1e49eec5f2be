import {
  choicesText,
  type ComponentId,
  decimalStringFormat,
  type DtoField,
  type DtoPart,
  type FieldType,
  FORMATS,
  formatPath,
  type Json,
  type PathSegment,
  ruleHolds,
  ruleText,
} from "@agboss/core";
import { listed } from "../../diagnostics/wording.js";
import { extentOf, type Value } from "../../model/value.js";
import type { ReadField } from "./field.js";

/** Gives nothing for a DTO with mistakes of its own, which then accepts any value. */
type PartOf = (id: ComponentId) => DtoPart | undefined;

type JsonObject = Readonly<Record<string, Json>>;

interface Problem {
  readonly path: readonly PathSegment[];
  readonly reason: string;
}

/** Holds a field's `default` and `example` to the field's own rules. */
export function checkSamples({ field, options, expect }: ReadField, partOf: PartOf): void {
  for (const key of ["default", "example"] as const) {
    const sample = field[key];
    const written = options.get(key);
    if (sample === undefined || !written) continue;
    const problem = new SampleCheck(partOf, key === "default" ? field : undefined).field(field, sample);
    if (!problem) continue;
    const { path, reason } = problem;
    const where = path.length === 0 ? "" : `${formatPath(path)}: `;
    expect.report(
      `dto.invalid-${key}`,
      extentOf(valueAt(written, path)),
      `The ${key} of \`${field.name}\` is invalid: ${where}${reason}.`,
    );
  }
}

/** The deepest part of the path that is written. */
function valueAt(value: Value, [segment, ...rest]: readonly PathSegment[]): Value {
  if (segment === undefined) return value;
  const child =
    value.kind === "array"
      ? value.items[Number(segment)]
      : value.kind === "object"
        ? value.properties.get(String(segment))?.value
        : undefined;
  return child ? valueAt(child, rest) : value;
}

/** Finds the first problem that the runtime's validators would. */
class SampleCheck {
  private readonly followed = new Set<DtoField>();
  private isEndless = false;

  constructor(
    private readonly partOf: PartOf,
    /** The field whose default is being checked. */
    private readonly defaulted: DtoField | undefined,
  ) {}

  field({ type, nullable }: DtoField, value: Json): Problem | undefined {
    return nullable && value === null ? undefined : this.type(type, value);
  }

  private type(type: FieldType, value: Json): Problem | undefined {
    switch (type.kind) {
      case "text":
        if (typeof value !== "string") return must("be a string");
        return (
          outside(Array.from(value).length, type.minLength, type.maxLength, "characters") ??
          (type.pattern === undefined || new RegExp(type.pattern, "u").test(value)
            ? undefined
            : must(`match /${type.pattern}/`))
        );
      case "integer":
      case "decimal":
        if (type.kind === "integer" && !Number.isSafeInteger(value)) return must("be a whole number");
        if (typeof value !== "number" || !Number.isFinite(value)) return must("be a number");
        if (value < (type.min ?? value)) return must(`be ${String(type.min)} or more`);
        return value > (type.max ?? value) ? must(`be ${String(type.max)} or less`) : undefined;
      case "flag":
        return typeof value === "boolean" ? undefined : must("be true or false");
      case "format":
      case "decimalString": {
        const { test, expected } =
          type.kind === "format" ? FORMATS[type.format] : decimalStringFormat(type.scale);
        return typeof value === "string" && test(value) ? undefined : must(`be ${expected}`);
      }
      case "oneOf":
        return type.values.some((one) => one === value) ? undefined : must(`be ${choicesText(type.values)}`);
      case "list":
        if (!isList(value)) return must("be a list");
        return (
          outside(value.length, type.minItems, type.maxItems, "items") ?? this.each(type.of, value.entries())
        );
      case "record":
        return isObject(value) ? this.each(type.of, Object.entries(value)) : must("be an object");
      case "json":
        return isObject(value) ? undefined : must("be an object");
      case "nested":
        return this.dto(type.dto, value);
      case "oneOfDto":
        if (type.dtos.some((id) => !this.dto(id, value))) return undefined;
        return must(
          `be a valid ${listed(
            type.dtos.map((id) => this.partOf(id)?.className ?? id),
            "or",
          )}`,
        );
    }
  }

  private each(type: FieldType, entries: Iterable<readonly [PathSegment, Json]>): Problem | undefined {
    for (const [segment, value] of entries) {
      const problem = this.type(type, value);
      if (problem) return under(segment, problem);
    }
    return undefined;
  }

  private dto(id: ComponentId, value: Json): Problem | undefined {
    const part = this.partOf(id);
    if (!part) return undefined;
    if (!isObject(value)) return must("be an object");
    const stranger = Object.keys(value).find((key) => !part.fields.some(({ name }) => name === key));
    if (stranger !== undefined) return { path: [stranger], reason: `is not a field of ${part.className}` };

    const filled: Record<string, Json | undefined> = {};
    for (const field of part.fields) {
      const given = Object.hasOwn(value, field.name) ? value[field.name] : undefined;
      const problem = given === undefined ? this.absent(field) : this.field(field, given);
      if (problem) return under(field.name, problem);
      filled[field.name] = given === undefined ? field.default : given;
    }
    const broken = part.rules.find((rule) => !ruleHolds(rule, filled));
    return broken && { path: [], reason: ruleText(broken) };
  }

  private absent(field: DtoField): Problem | undefined {
    if (field.default === undefined) return field.optional ? undefined : { path: [], reason: "is required" };
    if (field === this.defaulted) {
      this.isEndless = true;
    } else if (!this.followed.has(field)) {
      // Another field's default has its own check. It is followed only to see whether it leads back here.
      this.followed.add(field);
      this.field(field, field.default);
    }
    return this.isEndless ? must("be given, or the default would contain itself without end") : undefined;
  }
}

function must(what: string): Problem {
  return { path: [], reason: `must ${what}` };
}

function under(segment: PathSegment, { path, reason }: Problem): Problem {
  return { path: [segment, ...path], reason };
}

function outside(
  count: number,
  min: number | undefined,
  max: number | undefined,
  things: string,
): Problem | undefined {
  if (min !== undefined && count < min) {
    return must(min === 1 ? "not be empty" : `have ${min} or more ${things}`);
  }
  return max !== undefined && count > max ? must(`have ${max} or fewer ${things}`) : undefined;
}

function isList(value: Json): value is readonly Json[] {
  return Array.isArray(value);
}

function isObject(value: Json): value is JsonObject {
  return typeof value === "object" && value !== null && !isList(value);
}
