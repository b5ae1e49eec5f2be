import {
  type DtoField,
  type DtoPart,
  type FieldType,
  type JsonSchema,
  jsonSchemaOf,
  known,
} from "@agboss/core";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { toStrictJsonSchema } from "openai/lib/transform";
import { expect, it } from "vitest";
import { Validators } from "../../../runtime/src/dto/validators.js";
import { toolSchemas } from "./tool-schemas.js";

const ajv = addFormats(new Ajv2020({ strict: true }));
const FLAG: FieldType = { kind: "flag" };

function compiled(...fields: DtoField[]) {
  const dtos: Record<string, DtoField[]> = {
    Root: fields,
    Chain: [{ name: "next", type: { kind: "nested", dto: "Chain" }, optional: true, prompt: "more" }],
    Tally: [{ name: "counts", type: { kind: "record", of: FLAG } }],
  };
  const partOf = (id: string): DtoPart => ({
    kind: "dto",
    id,
    className: id,
    fields: known(dtos[id], id),
    rules: [],
  });
  const decode = new Validators(partOf).of({ dto: "Root", label: "Root", list: false }, "fromModel");
  return { ...toolSchemas(jsonSchemaOf("Root", partOf)), decode };
}

const fieldIn = (schema: unknown) => (schema as { properties: { a: JsonSchema } }).properties.a;

it("stores no dialect that is the same", () => {
  const { strictParameters, portableParameters } = compiled({
    name: "a",
    type: FLAG,
    nullable: true,
    prompt: "p",
  });
  expect([strictParameters, portableParameters]).toEqual([true, undefined]);
});

it("puts what strict mode lacks into the description", () => {
  const type: FieldType = { kind: "text", maxLength: 3, pattern: "a(?=\\d)" };
  expect(
    fieldIn(compiled({ name: "a", type, prompt: "a code", default: "a1" }).strictParameters),
  ).toStrictEqual({
    anyOf: [{ type: "string" }, { type: "null" }],
    description: 'a code (maxLength: 3; pattern: a(?=\\d); default: "a1")',
  });
});

const lists = (depth: number): FieldType => (depth === 0 ? FLAG : { kind: "list", of: lists(depth - 1) });
const choices = (length: number, width = 0): FieldType => ({
  kind: "oneOf",
  values: Array.from({ length }, (_unused, at) => String(at).padEnd(width, "x")),
});

it.each<[string, FieldType, FieldType]>([
  ["free JSON", FLAG, { kind: "list", of: { kind: "json" } }],
  ["its depth", lists(9), lists(10)],
  ["its enum values", choices(1000), choices(1001)],
  ["a large enum's length", choices(250, 100), choices(251, 100)],
  ["its length", choices(100, 1100), choices(100, 1200)],
])("has no strict schema because of %s", (_name, within, beyond) => {
  expect([within, beyond].map((type) => compiled({ name: "a", type }).strictParameters)).toEqual([
    true,
    undefined,
  ]);
});

it("has no strict schema above 5,000 properties", () => {
  const fields = Array.from({ length: 5001 }, (_unused, at): DtoField => ({ name: `f${at}`, type: FLAG }));
  expect([fields.slice(1), fields].map((some) => compiled(...some).strictParameters)).toEqual([
    true,
    undefined,
  ]);
});

it.each([
  ["^[A-Z]{3}$", true],
  ["^-?[0-9]+(\\.[0-9]{1,2})?$", true],
  ["[A-Z]", false],
  ["^\\d+$", false],
  ["^[\\w]$", false],
  ["^[^a]$", false],
  ["^.+$", false],
  ["^a$|^b$", false],
  ["^(?!a)b$", false],
  ["^a{3000}$", false],
])("keeps the pattern %s for a grammar: %s", (pattern, isKept) => {
  const { portableParameters } = compiled({ name: "a", type: { kind: "text", pattern } });
  const reworded = { type: "string", description: `pattern: ${pattern}` };
  expect(portableParameters && fieldIn(portableParameters)).toEqual(isKept ? undefined : reworded);
});

/** A type, a value of it, and that value as strict mode has a model write it. */
type Sample = readonly [type: FieldType, value: unknown, written: unknown];

const LEAVES: readonly Sample[] = [
  [{ kind: "text", minLength: 1 }, "a", "a"],
  [{ kind: "format", format: "url" }, "a:b", "a:b"],
  [{ kind: "integer", min: 1 }, 2, 2],
  [{ kind: "oneOf", values: ["a", 1] }, 1, 1],
  [{ kind: "nested", dto: "Chain" }, { next: {} }, { next: { next: null } }],
  [{ kind: "oneOfDto", dtos: ["Tally", "Chain"] }, {}, { next: null }],
  [{ kind: "oneOfDto", dtos: ["Chain", "Tally"] }, { counts: {} }, { counts: [] }],
];
const WRAPS: readonly ((sample: Sample) => Sample)[] = [
  ([of, value, written]) => [{ kind: "list", of }, [value], [written]],
  ([of, value, written]) => [{ kind: "record", of }, { key: value }, [{ key: "key", value: written }]],
];

it("writes strict schemas that OpenAI's SDK leaves alone, and whose values are read back", () => {
  const samples = fc
    .tuple(fc.constantFrom(...LEAVES), fc.array(fc.constantFrom(...WRAPS), { maxLength: 3 }))
    .map(([leaf, wraps]) => wraps.reduce((sample, wrap) => wrap(sample), leaf));
  const property = fc.property(samples, ([type, value, written]) => {
    const { strictParameters, decode } = compiled(
      { name: "required", type, prompt: "p" },
      { name: "given", type, optional: true },
      { name: "optional", type, optional: true },
      { name: "nullable", type, optional: true, nullable: true },
      { name: "defaulted", type, default: value as DtoField["default"] },
    );
    const strict = strictParameters as JsonSchema;
    expect(toStrictJsonSchema(structuredClone(strict))).toEqual(strict);

    const sent = { required: written, given: written, optional: null, nullable: null, defaulted: null };
    expect(ajv.validate(strict, sent)).toBe(true);
    expect(ajv.validate(strict, { ...sent, required: null })).toBe(false);
    expect(decode(sent)).toStrictEqual({ required: value, given: value, nullable: null, defaulted: value });
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
