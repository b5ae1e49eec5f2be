import {
  type DtoField,
  type DtoPart,
  type FieldType,
  type JsonSchema,
  jsonSchemaOf,
  known,
  listSchemaOf,
  STANDARD_DTOS,
} from "@agboss/core";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { expect, it } from "vitest";
import { DtoValidationError } from "../../../runtime/src/dto/validation-error.js";
import { Validators } from "../../../runtime/src/dto/validators.js";

const ajv = addFormats(new Ajv2020({ strict: true }));
const nested = (dto: string): FieldType => ({ kind: "nested", dto });

function parts(dtos: Record<string, DtoField[]>): (id: string) => DtoPart | undefined {
  return (id) =>
    dtos[id] && { kind: "dto", id, className: id.replace(/.*#/, ""), fields: dtos[id], rules: [] };
}

it("writes fields in order, with nested DTOs inlined", () => {
  const partOf = parts({
    Order: [
      { name: "z", type: { kind: "integer", min: 1 }, prompt: "how many", default: 1, example: 3 },
      { name: "a", type: nested("Line"), nullable: true },
      { name: "m", type: { kind: "format", format: "currencyCode" }, optional: true },
    ],
    Line: [],
  });
  const line = { type: "object", properties: {}, required: [], additionalProperties: false };
  const schema = jsonSchemaOf("Order", partOf);
  expect(schema).toStrictEqual({
    type: "object",
    properties: {
      z: { type: "integer", minimum: 1, description: "how many", default: 1, examples: [3] },
      a: { anyOf: [line, { type: "null" }] },
      m: { type: "string", pattern: "^[A-Z]{3}$" },
    },
    required: ["a"],
    additionalProperties: false,
  });
  expect(Object.keys(schema.properties as JsonSchema)).toEqual(["z", "a", "m"]);
  expect(listSchemaOf("Line", partOf)).toStrictEqual({
    ...line,
    properties: { items: { type: "array", items: line } },
    required: ["items"],
  });
});

it("defines recursive DTOs once, apart even if they share a name", () => {
  const next = (id: string): DtoField => ({ name: "next", type: nested(id), optional: true });
  const partOf = parts({
    "a#Node": [next("a#Node"), { ...next("b#Node"), name: "other" }],
    "b#Node": [next("b#Node")],
  });
  const schema = listSchemaOf("a#Node", partOf);
  expect(Object.keys(schema.$defs as JsonSchema)).toEqual(["Node", "Node2"]);
  expect(ajv.validate(schema, { items: [{ next: { other: { next: {} } } }] })).toBe(true);
  expect(ajv.validate(schema, { items: [{ other: { other: {} } }] })).toBe(false);
});

it("stays small where inlining would double at each level", () => {
  const level = (at: number): [string, DtoField[]] => [
    `L${at}`,
    ["a", "b"].map((name) => ({ name, type: nested(`L${at + 1}`) })),
  ];
  const schema = jsonSchemaOf(
    "L0",
    parts(Object.fromEntries(Array.from({ length: 40 }, (_unused, at) => level(at)))),
  );
  expect(JSON.stringify(schema).length).toBeLessThan(10_000);
});

it("takes any object for a part that is missing", () => {
  expect(jsonSchemaOf("Gone", parts({}))).toEqual({ type: "object" });
});

it.each(STANDARD_DTOS)("writes a valid schema for $className, with its rules in words", (part) => {
  const schema = jsonSchemaOf(part.id, () => part);
  expect(ajv.compile(schema)("text")).toBe(false);
  expect("description" in schema).toBe(part.rules.length > 0);
});

const TYPES: readonly FieldType[] = [
  { kind: "text", minLength: 2, maxLength: 3 },
  { kind: "text", pattern: "^.$" },
  { kind: "integer", min: 0, max: 2 },
  { kind: "decimal", min: -1, max: 1.5 },
  { kind: "flag" },
  { kind: "json" },
  { kind: "decimalString", scale: 1 },
  { kind: "oneOf", values: ["a", 1] },
  { kind: "oneOf", values: [0, 1.5] },
  ...(["email", "uuid", "dateOnly", "dateTime", "duration", "phoneNumber", "mediaType"] as const).map(
    (format): FieldType => ({ kind: "format", format }),
  ),
  nested("Root"),
  { kind: "oneOfDto", dtos: ["Leaf", "Root"] },
];

const SCALARS = [
  ...[
    null,
    true,
    -1,
    0,
    1,
    1.5,
    3,
    "",
    "a",
    "ab",
    "abcd",
    "😀",
    "😀😀",
    "1.5",
    "1.55",
    "a@b.co",
    "a/b",
    "+4912",
  ],
  ...[
    "2024-02-29",
    "2026-02-29",
    "2026-03-01T09:30:00Z",
    "2026-03-01T09:30:00",
    "PT1H",
    "PT",
    "123e4567-e89b-42d3-a456-426614174000",
  ],
];
const VALUES = [...SCALARS, {}, { b: true }, { b: 1 }].flatMap((one) => [
  one,
  [one],
  [one, one, one],
  { a: one },
]);

it("accepts exactly what the strict validator accepts", () => {
  const wrap = fc.constantFrom<(of: FieldType) => FieldType>(
    (of) => of,
    (of) => ({ kind: "list", of, minItems: 1, maxItems: 2 }),
    (of) => ({ kind: "record", of }),
  );
  const presence = fc.constantFrom<Partial<DtoField>>(
    {},
    { optional: true },
    { nullable: true },
    { nullable: true, default: null },
  );
  fc.assert(
    fc.property(fc.constantFrom(...TYPES), wrap, presence, (type, wrapped, options) => {
      const partOf = parts({
        Root: [{ name: "a", type: wrapped(type), ...options }],
        Leaf: [{ name: "b", type: { kind: "flag" } }],
      });
      const bySchema = ajv.compile(jsonSchemaOf("Root", partOf));
      const validate = new Validators((id) => known(partOf(id), id)).of(
        { dto: "Root", label: "Root", list: false },
        "strict",
      );
      const byValidator = (value: unknown): boolean => {
        try {
          return bySchema(validate(value)) || expect.unreachable("The validator's result breaks the schema.");
        } catch (error) {
          if (error instanceof DtoValidationError) return false;
          throw error;
        }
      };
      const values = [...VALUES, ...VALUES.map((a) => ({ a }))];
      expect(values.filter(byValidator)).toEqual(values.filter((value) => bySchema(value)));
    }),
    { seed: 1, numRuns: 80 },
  );
});
