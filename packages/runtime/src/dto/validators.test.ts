import { type DtoField, type DtoPart, type FieldType, known, standardDto } from "@agboss/core";
import { describe, expect, it } from "vitest";
import { DtoValidationError } from "./validation-error.js";
import { type ValidationMode, type Validator, Validators } from "./validators.js";

const TEXT: FieldType = { kind: "text" };
const nested = (dto: string): FieldType => ({ kind: "nested", dto });
const union = (...dtos: string[]): FieldType => ({ kind: "oneOfDto", dtos });
const tag = (value: string): DtoField => ({ name: "kind", type: { kind: "oneOf", values: [value] } });
const text = (name: string): DtoField => ({ name, type: TEXT });

/** The validator of the first DTO given. */
function validator(
  dtos: Record<string, DtoField[]>,
  mode: ValidationMode = "strict",
  list = false,
): Validator {
  const partOf = (id: string): DtoPart =>
    standardDto(id) ?? { kind: "dto", id, className: id, fields: known(dtos[id], id), rules: [] };
  const dto = known(Object.keys(dtos)[0], "a DTO");
  return new Validators(partOf).of({ dto, label: list ? `listOf(${dto})` : dto, list }, mode);
}

function issuesOf(validate: Validator, value: unknown): string[] {
  try {
    validate(value);
    return [];
  } catch (error) {
    if (!(error instanceof DtoValidationError)) throw error;
    return error.issues.map(({ path, reason }) => `${path}: ${reason}`);
  }
}

const ORDER: Record<string, DtoField[]> = {
  OrderDto: [
    text("orderId"),
    { name: "lines", type: { kind: "list", of: nested("LineDto") }, default: [{}] },
    { name: "note", type: TEXT, optional: true },
    { name: "coupon", type: TEXT, nullable: true, default: null },
  ],
  LineDto: [{ name: "quantity", type: { kind: "integer", min: 1 }, default: 1 }],
};

describe("a valid value", () => {
  it("comes back in declaration order, with defaults and without absent optionals", () => {
    const result = validator(ORDER)({ coupon: undefined, note: undefined, stray: undefined, orderId: "A" });
    expect(Object.entries(result as object)).toEqual([
      ["orderId", "A"],
      ["lines", [{ quantity: 1 }]],
      ["coupon", null],
    ]);
  });

  it("shares nothing with its input or with another result", () => {
    const validate = validator(ORDER) as (value: unknown) => { lines: object[] };
    const line = { quantity: 2 };
    expect(validate({ orderId: "A", lines: [line] }).lines[0]).not.toBe(line);
    expect(validate({ orderId: "A" }).lines[0]).not.toBe(validate({ orderId: "A" }).lines[0]);
  });

  it("may be an instance with getters, or have no prototype", () => {
    class Entity {
      get a(): string {
        return "x";
      }
    }
    const validate = validator({ A: [text("a")] });
    expect(validate(new Entity())).toStrictEqual({ a: "x" });
    expect(validate(Object.assign(Object.create(null), { a: "x" }))).toStrictEqual({ a: "x" });
  });

  it("does not take what every object inherits for a field", () => {
    expect(Object.keys(validator({ A: [{ ...text("constructor"), optional: true }] })({}) as object)).toEqual(
      [],
    );
  });
});

describe("an invalid value", () => {
  it("throws an error that names the DTO, the path and the reason", () => {
    expect(() => validator(ORDER)({ orderId: "A", lines: [{}, {}, { quantity: 0 }] })).toThrow(
      expect.objectContaining({
        name: "DtoValidationError",
        code: "dto.invalid",
        dto: "OrderDto",
        issues: [{ path: "lines[2].quantity", reason: "must be 1 or more" }],
        message: "OrderDto is invalid: lines[2].quantity: must be 1 or more",
      }),
    );
  });

  it.each<[FieldType, unknown, string]>([
    [TEXT, 1, "must be a string, but is a number"],
    [TEXT, null, "must be a string, but is null"],
    [{ kind: "text", minLength: 1 }, "", "must not be empty"],
    [{ kind: "text", minLength: 2 }, [], "must be a string, but is a list"],
    [{ kind: "text", minLength: 2 }, "😀", "must have 2 or more characters"],
    [{ kind: "text", maxLength: 2 }, "secret", "must have 2 or fewer characters"],
    [{ kind: "text", pattern: "^a" }, "secret", "must match /^a/"],
    [{ kind: "integer" }, 1.5, "must be a whole number"],
    [{ kind: "integer" }, 2 ** 53, "must be within ±9007199254740991"],
    [{ kind: "decimal" }, NaN, "must be a number, but is not finite"],
    [{ kind: "decimal" }, Infinity, "must be a number, but is not finite"],
    [{ kind: "decimal", max: 1 }, 1.1, "must be 1 or less"],
    [{ kind: "flag" }, "true", "must be true or false, but is a string"],
    [
      { kind: "format", format: "dateOnly" },
      new Date(0),
      "must be a calendar date as YYYY-MM-DD, but is a Date",
    ],
    [
      { kind: "decimalString", scale: 1 },
      "1.25",
      "must be a decimal number in a string, with at most 1 digit after the point",
    ],
    [{ kind: "oneOf", values: ["a", 1] }, "1", 'must be one of "a", 1'],
    [{ kind: "list", of: TEXT, minItems: 2 }, ["a"], "must have 2 or more items"],
    [{ kind: "list", of: TEXT, maxItems: 0 }, ["a"], "must have 0 or fewer items"],
    [{ kind: "record", of: TEXT }, new Map(), "must be an object, but is a Map"],
    [{ kind: "json" }, [], "must be an object, but is a list"],
    [nested("agboss#NoInputDto"), Promise.resolve({}), "must be an object, but is a Promise"],
    [nested("agboss#ContactInfoDto"), {}, "at least one of `email` and `phone` must be given"],
  ])("of %j is told what is expected", (type, value, reason) => {
    expect(issuesOf(validator({ A: [{ name: "a", type }] }), { a: value })).toEqual([`a: ${reason}`]);
  });

  it("is measured in code points", () => {
    expect(
      issuesOf(validator({ A: [{ name: "a", type: { kind: "text", maxLength: 2 } }] }), { a: "😀😀" }),
    ).toEqual([]);
  });

  it("is measured apart from those before it, and from one that its getter validates", () => {
    const validate = validator({ A: [text("a")] });
    const large = { a: "x".repeat(20_000_000) };
    const nesting = Object.defineProperty({}, "a", { get: () => issuesOf(validate, { a: 1 }).join() });
    expect([large, large, {}, large].map((value) => issuesOf(validate, value))).toEqual([
      [],
      [],
      ["a: is required"],
      [],
    ]);
    expect(validate(nesting)).toEqual({ a: "a: must be a string, but is a number" });
  });

  it("has all its issues reported, up to 20", () => {
    expect(issuesOf(validator(ORDER), { note: null })).toEqual([
      "orderId: is required",
      "note: must not be null; leave it out instead",
    ]);
    const issues = issuesOf(validator(ORDER, "strict", true), Array(1e9));
    expect(issues).toHaveLength(20);
    expect(issues[0]).toBe("[0]: must be an object, but is undefined");
  });

  it("is not held to a rule across fields that are themselves invalid", () => {
    const validate = validator({ A: [{ name: "a", type: nested("agboss#DateRangeDto") }] });
    expect(issuesOf(validate, { a: { from: "soon", to: "2026-01-01" } })).toEqual([
      "a.from: must be a calendar date as YYYY-MM-DD",
    ]);
  });
});

describe("unknown keys", () => {
  it("are refused when strict, with the key that was meant", () => {
    expect(issuesOf(validator(ORDER), { order_id: "A", ntoe: "", "x y": 1 })).toEqual([
      "order_id: is not a field of OrderDto (did you mean `orderId`?)",
      "ntoe: is not a field of OrderDto (did you mean `note`?)",
      '["x y"]: is not a field of OrderDto (remove it)',
      "orderId: is required",
    ]);
  });

  it("are dropped unread when lenient", () => {
    const value: Record<string, unknown> = { a: "x" };
    value.owner = value;
    expect(validator({ A: [text("a")] }, "lenient")(value)).toEqual({ a: "x" });
  });

  it("include __proto__, which a record keeps as data", () => {
    const json = '{"a":{"__proto__":{"admin":"yes"}}}';
    for (const type of [{ kind: "json" }, { kind: "record", of: { kind: "record", of: TEXT } }] as const) {
      const result = validator({ A: [{ name: "a", type }] })(JSON.parse(json)) as { a: object };
      expect(JSON.stringify(result)).toBe(json);
      expect(Object.getPrototypeOf(result.a)).toBe(Object.prototype);
    }
    expect(issuesOf(validator({ A: [{ name: "a", type: nested("B") }], B: [] }), JSON.parse(json))).toEqual([
      "a.__proto__: is not a field of B (remove it)",
    ]);
  });
});

describe.each(["strict", "lenient"] as const)("a union, when %s", (mode) => {
  const of = (dtos: Record<string, DtoField[]>, ...names: string[]): Validator =>
    validator({ Root: [{ name: "u", type: union(...names) }], ...dtos }, mode);
  const SIZES = { Small: [text("a")], Large: [text("a"), text("b")] };

  it("never strips a value down to a smaller alternative", () => {
    const validate = of(SIZES, "Small", "Large");
    expect(validate({ u: { a: "1" } })).toEqual({ u: { a: "1" } });
    expect(validate({ u: { a: "1", b: "2" } })).toEqual({ u: { a: "1", b: "2" } });
    expect(issuesOf(validate, { u: { a: "1", b: 2 } })).toEqual([
      "u.b: must be a string, but is a number",
      "u: must be one of Small, Large (it is closest to Large)",
    ]);
  });

  it("looks at what nested DTOs would lose", () => {
    const dtos = {
      ...SIZES,
      A: [{ name: "x", type: nested("Small") }],
      B: [{ name: "x", type: nested("Large") }],
    };
    const value = { u: { x: { a: "1", b: "2" } } };
    expect(of(dtos, "A", "B")(value)).toEqual(value);
  });

  it("goes by a tag where there is one", () => {
    const validate = of(
      { Card: [tag("card"), text("last4")], Bank: [tag("bank"), text("iban")] },
      "Card",
      "Bank",
    );
    expect(issuesOf(validate, { u: { kind: "bank", last4: "1" } }).at(-1)).toBe("u.iban: is required");
    expect(issuesOf(validate, { u: { kind: "cash" } })).toEqual(['u.kind: must be one of "card", "bank"']);
  });

  it("does not take a wrong tag as a reason to drop it", () => {
    const validate = of(
      { Plain: [text("a")], X: [text("a"), tag("x")], Y: [text("a"), tag("y")] },
      "Plain",
      "X",
      "Y",
    );
    expect(issuesOf(validate, { u: { a: "1", kind: "z" } })[0]).toBe('u.kind: must be "x"');
  });

  it("does not backtrack exponentially through look-alike alternatives", () => {
    const next: DtoField = { name: "u", type: union("A", "B"), optional: true };
    const validate = of({ A: [next, text("a")], B: [next, text("b")] }, "A", "B");
    const chain = (last: object): unknown => ({
      u: Array.from({ length: 60 }).reduce((u) => ({ u, b: "" }), last),
    });
    expect(validate(chain({ b: "" }))).toEqual(chain({ b: "" }));
    expect(issuesOf(validate, chain({ b: 1 }))[0]).toMatch(/u\.b: must be a string/);
  });
});

describe("the limits", () => {
  const validate = validator({
    Tree: [
      { name: "next", type: nested("Tree"), optional: true },
      { name: "texts", type: { kind: "list", of: TEXT }, optional: true },
    ],
  });
  const nest = (levels: number): unknown =>
    Array.from({ length: levels - 1 }).reduce((next) => ({ next }), {});
  const TOO_DEEP = ["next: must be at most 64 levels deep, and must not contain itself"];

  it("stop at 64 levels, and so at a cycle", () => {
    const cycle: Record<string, unknown> = {};
    cycle.next = cycle;
    expect(issuesOf(validate, nest(64))).toEqual([]);
    for (const value of [nest(65), nest(100_000), cycle]) expect(issuesOf(validate, value)).toEqual(TOO_DEEP);
  });

  it("stop at 32 MB, counted for each value on its own", () => {
    const megabytes = (count: number): unknown => ({ texts: Array(count).fill("x".repeat(2 ** 20)) });
    expect(issuesOf(validate, megabytes(33))).toEqual([": must be at most 32 MB as JSON"]);
    expect(issuesOf(validate, megabytes(31))).toEqual([]);
  });
});
