import type { DtoField, Json, Masking } from "@agboss/core";
import type { Report } from "../../diagnostics/finding.js";
import { Expect } from "../../model/expect.js";
import type { Options } from "../../model/options.js";
import { firstUnknown, toJson, type Value } from "../../model/value.js";
import { readMasking } from "../masking.js";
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
  const hidden = readSensitive(options, expect);
  const sensitive = hidden ? true : undefined;
  const masking = typeof hidden === "object" ? hidden : undefined;
  if (optional && fallback !== undefined) {
    expect.report(
      "dto.optional-with-default",
      options.keySpan("optional"),
      `\`${name}\` has a default, so it is never absent and cannot be optional.`,
    );
  }
  return (
    type && {
      field: present({
        name,
        type,
        prompt,
        optional,
        nullable,
        default: fallback,
        example,
        sensitive,
        masking,
      }),
      written,
      options,
      expect,
    }
  );
}

function readSensitive(options: Options, expect: Expect): boolean | Masking | undefined {
  const value = options.get("sensitive");
  if (!value || !expect.isStatic(value, "`sensitive`")) return undefined;
  if (value.kind === "literal" && typeof value.value === "boolean") return value.value;
  const masking = readMasking(value, "`sensitive`", expect, "true, false or a PiiAction");
  if (masking?.action !== "block" || masking.refusal !== undefined) return masking;
  return expect.report(
    "pii.missing-refusal",
    value.span,
    "The field blocks, but does not say with what words.",
    { fix: 'Write `blockWithRefusal({ refusal: "…" })`.' },
  );
}

function readData(value: Value | undefined, what: string, expect: Expect): Json | undefined {
  if (!value) return undefined;
  const json = toJson(value);
  return json === undefined
    ? expect.wrong(firstUnknown(value) ?? value, what, "data that JSON can hold")
    : json;
}
