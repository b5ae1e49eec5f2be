import type { ComponentId, FieldType } from "@agboss/core";
import type { Report } from "../../diagnostics/finding.js";
import type { Expect } from "../../model/expect.js";
import type { Options } from "../../model/options.js";
import type { Span } from "../../model/span.js";
import { type ClassRef, extentOf, type Value } from "../../model/value.js";
import type { Source } from "../source.js";
import { CONTAINERS, FIELD_DECORATORS, FORMAT_DECORATORS } from "./field-decorators.js";
import { readPattern } from "./pattern.js";
import { throughThunk } from "./thunk.js";

const COMMON_OPTIONS = ["prompt", "optional", "nullable", "default", "example", "sensitive"];

const OWN_OPTIONS: Readonly<Record<string, readonly string[]>> = {
  Text: ["minLength", "maxLength", "pattern"],
  Integer: ["min", "max"],
  Decimal: ["min", "max"],
  DecimalString: ["scale"],
  OneOf: ["values"],
  ListOf: ["minItems", "maxItems"],
};

/** Has a class read as a DTO in its turn. If it cannot be one, reports that and returns false. */
export type RequestDto = (ref: ClassRef, use: Span, report: Report) => boolean;

/** A field decorator with its arguments, on a field or inside another decorator. */
export interface DecoratorUse {
  readonly name: string;
  readonly span: Span;
  readonly args: readonly Value[];
}

/** Turns a decorator's arguments into the type that it validates. */
export class FieldTypeReader {
  constructor(
    private readonly source: Source,
    private readonly expect: Expect,
    private readonly request: RequestDto,
  ) {}

  read(use: DecoratorUse): { readonly type: FieldType | undefined; readonly options: Options } {
    const count = subjectCount(use);
    const options = this.expect.options(use.args[count], use.span, {
      subject: `@${use.name}`,
      known: [...(OWN_OPTIONS[use.name] ?? []), ...COMMON_OPTIONS],
    });
    const extra = use.args[count + 1];
    if (extra) {
      this.expect.report("option.invalid", extentOf(extra), `@${use.name} takes nothing after its options.`, {
        fix: "Remove this argument.",
      });
    }
    return { type: this.typeOf(use, use.args.slice(0, count), options), options };
  }

  private typeOf(
    { name, span }: DecoratorUse,
    subjects: readonly Value[],
    options: Options,
  ): FieldType | undefined {
    const format = FORMAT_DECORATORS.get(name);
    if (format) return { kind: "format", format };
    switch (name) {
      case "Text": {
        const [minLength, maxLength] = this.range(options, "minLength", "maxLength", (key) =>
          options.integer(key, 0),
        );
        const pattern = options.get("pattern");
        return present({
          kind: "text",
          minLength,
          maxLength,
          pattern: pattern && readPattern(pattern, this.expect),
        });
      }
      case "Integer":
      case "Decimal": {
        const [min, max] = this.range(options, "min", "max", (key) => options.number(key));
        if (name === "Integer" && min !== undefined && max !== undefined && Math.ceil(min) > max) {
          this.expect.report(
            "dto.empty-range",
            options.get("min")?.span ?? span,
            `No whole number lies between ${min} and ${max}.`,
          );
        }
        return present({ kind: name === "Integer" ? "integer" : "decimal", min, max });
      }
      case "Flag":
        return { kind: "flag" };
      case "DecimalString":
        return present({ kind: "decimalString", scale: options.integer("scale", 0) });
      case "OneOf":
        return this.oneOf(options.require("values"));
      default:
        return this.container(name, span, subjects, options);
    }
  }

  private container(
    name: string,
    span: Span,
    subjects: readonly Value[],
    options: Options,
  ): FieldType | undefined {
    const [first] = subjects;
    if (!first) {
      this.expect.report("option.missing", span, `@${name} needs to be told what it holds.`, {
        fix: `Name it first: \`@${name}(${name === "OneOfDto" ? "[CardDto, TransferDto]" : "LineDto"})\`.`,
      });
      return undefined;
    }
    if (name === "OneOfDto") return this.oneOfDto(first.kind === "array" ? first.items : subjects, span);
    if (name === "Nested") {
      const dto = this.dto(first, "The argument of @Nested", "a DTO class");
      return dto === undefined ? undefined : { kind: "nested", dto };
    }
    const of = this.element(first, name);
    if (name === "RecordOf") return of && { kind: "record", of };
    const [minItems, maxItems] = this.range(options, "minItems", "maxItems", (key) =>
      options.integer(key, 0),
    );
    return of && present({ kind: "list", of, minItems, maxItems });
  }

  private element(value: Value, container: string): FieldType | undefined {
    if ((value.kind === "api" || value.kind === "call") && FIELD_DECORATORS.has(value.name)) {
      const { type, options } = this.read({
        name: value.name,
        span: value.span,
        args: value.kind === "call" ? value.args : [],
      });
      for (const key of COMMON_OPTIONS) options.forbid(key, `on the elements of @${container}`);
      return type;
    }
    const dto = this.dto(
      value,
      `The element of @${container}`,
      "a DTO class, or a field decorator such as `Text`",
    );
    return dto === undefined ? undefined : { kind: "nested", dto };
  }

  private dto(given: Value, what: string, expected: string): ComponentId | undefined {
    const value = throughThunk(given, this.source);
    if (value.kind !== "class") return this.expect.wrong(value, what, expected, "dto.not-a-dto");
    return this.request(value.ref, value.span, this.expect.report) ? value.ref.id : undefined;
  }

  private oneOf(list: Value | undefined): FieldType | undefined {
    if (!list) return undefined;
    if (list.kind !== "array") return this.expect.wrong(list, "`values`", "a list");
    if (list.items.length === 0) {
      this.expect.report("dto.invalid-choices", list.span, "`values` is empty, so no value would be valid.", {
        fix: "List the values.",
      });
      return undefined;
    }
    const values = this.distinct(list.items, (item) => {
      const value = item.kind === "literal" ? item.value : undefined;
      if (typeof value === "string" || (typeof value === "number" && Number.isFinite(value))) return value;
      return this.expect.wrong(item, "Each of `values`", "a string or a number");
    });
    return values && { kind: "oneOf", values };
  }

  private oneOfDto(items: readonly Value[], span: Span): FieldType | undefined {
    const dtos = this.distinct(items, (item) =>
      this.dto(item, "Each alternative of @OneOfDto", "a DTO class"),
    );
    if (!dtos || dtos.length >= 2) return dtos && { kind: "oneOfDto", dtos };
    this.expect.report("dto.invalid-choices", span, "@OneOfDto needs two or more DTOs.", {
      fix: "List the alternatives, or use `@Nested` for a single DTO.",
    });
    return undefined;
  }

  private distinct<Choice>(
    items: readonly Value[],
    read: (item: Value) => Choice | undefined,
  ): Choice[] | undefined {
    const choices = new Set<Choice>();
    for (const item of items) {
      const choice = read(item);
      if (choice === undefined) continue;
      if (choices.has(choice)) {
        this.expect.report("dto.invalid-choices", item.span, "This choice is listed twice.");
      }
      choices.add(choice);
    }
    return choices.size === items.length ? [...choices] : undefined;
  }

  private range(
    options: Options,
    lowKey: string,
    highKey: string,
    read: (key: string) => number | undefined,
  ): readonly (number | undefined)[] {
    const low = read(lowKey);
    const high = read(highKey);
    if (low === undefined || high === undefined || low <= high) return [low, high];
    this.expect.report(
      "dto.empty-range",
      options.get(lowKey)?.span ?? options.keySpan(lowKey),
      `\`${lowKey}\` (${low}) is above \`${highKey}\` (${high}), so no value would be valid.`,
    );
    return [];
  }
}

/** How many arguments come before the options. */
function subjectCount({ name, args }: DecoratorUse): number {
  if (name === "OneOfDto" && args[0]?.kind !== "array") {
    return args.at(-1)?.kind === "object" ? args.length - 1 : args.length;
  }
  return CONTAINERS.includes(name) ? 1 : 0;
}

/** Leaves out the properties that are `undefined`, as the manifest does. */
export function present<const Data extends object>(data: Data): Data {
  return Object.fromEntries(Object.entries(data).filter(([, value]) => value !== undefined)) as Data;
}
