import type { DtoField, Json } from "@agboss/core";
import type { Report } from "../../diagnostics/finding.js";
import { Expect } from "../../model/expect.js";
import type { Options } from "../../model/options.js";
import { firstUnknown, toJson, type Value } from "../../model/value.js";
import type { Source } from "../source.js";
import { spanOfNode } from "../symbols.js";
import { FieldTypeReader, present, type RequestDto } from "./field-type.js";
import type { DecoratedField } from "./members.js";

/** A field, with what is needed to check it once the DTOs that it names are read too. */
export interface ReadField {
  readonly field: DtoField;
  readonly written: DecoratedField;
  readonly options: Options;
  /** Has `failed` once anything is reported about this field. */
  readonly expect: Expect;
}

export function readField(
  written: DecoratedField,
  source: Source,
  report: Report,
  request: RequestDto,
): ReadField | undefined {
  const { name, applied, call } = written;
  const expect = new Expect(report);
  const args = source.evaluator.list(call.arguments, spanOfNode(call));
  if (args.kind !== "array") return expect.wrong(args, `The arguments of @${applied.name}`, "a list");

  const { type, options } = new FieldTypeReader(source, expect, request).read({
    name: applied.name,
    span: applied.span,
    args: args.items,
  });
  const prompt = options.text("prompt");
  const optional = options.flag("optional") === true ? true : undefined;
  const nullable = options.flag("nullable") === true ? true : undefined;
  const fallback = readData(options.get("default"), "`default`", expect);
  const example = readData(options.get("example"), "`example`", expect);
  const sensitive = readSensitive(options, expect) === true ? true : undefined;
  if (optional && fallback !== undefined) {
    expect.report(
      "dto.optional-with-default",
      options.keySpan("optional"),
      `\`${name}\` has a default, so it is never absent and cannot be optional.`,
    );
  }
  return (
    type && {
      field: present({ name, type, prompt, optional, nullable, default: fallback, example, sensitive }),
      written,
      options,
      expect,
    }
  );
}

function readSensitive(options: Options, expect: Expect): boolean | undefined {
  const value = options.get("sensitive");
  if (!value || !expect.isStatic(value, "`sensitive`")) return undefined;
  if (value.kind === "literal" && typeof value.value === "boolean") return value.value;
  return expect.report(
    "option.not-built",
    options.keySpan("sensitive"),
    "`sensitive` takes true or false: PII actions are not supported yet.",
    { fix: "Write `sensitive: true`." },
  );
}

function readData(value: Value | undefined, what: string, expect: Expect): Json | undefined {
  if (!value) return undefined;
  const json = toJson(value);
  return json === undefined
    ? expect.wrong(firstUnknown(value) ?? value, what, "data that JSON can hold")
    : json;
}
