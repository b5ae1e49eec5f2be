import { fileURLToPath } from "node:url";
import { type DtoPart, STANDARD_DTOS } from "@agboss/core";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { Findings } from "../../diagnostics/finding.js";
import { Components } from "../../model/component.js";
import { Packages } from "../../project/packages.js";
import { nameSpanOf } from "../decorators.js";
import { Evaluator } from "../evaluate/evaluator.js";
import { Steps } from "../steps.js";
import { entryModulesOf, Symbols } from "../symbols.js";
import { DtoReader, FIELD_DECORATORS } from "./dto-reader.js";

const MAIN = "/app/main.ts";
const IMPORTS = `import { ${[...FIELD_DECORATORS].join(", ")} } from "agboss/dto"; import * as dto from "agboss/dto";\n`;
const sourceOf = (path: string): string => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
const parsed = new Map<string, ts.SourceFile>();

/** Reads every class of one file as a DTO. */
function read(code: string, overrides: ts.CompilerOptions = {}, others: Record<string, string> = {}) {
  const files: Record<string, string> = { ...others, [MAIN]: IMPORTS + code };
  const readFile = (path: string): string | undefined => files[path] ?? ts.sys.readFile(path);
  const options: ts.CompilerOptions = {
    strict: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.Preserve,
    lib: ["lib.es2023.d.ts"],
    types: [],
    paths: { "agboss/dto": [sourceOf("runtime/src/entries/dto.ts")] },
    ...overrides,
  };
  const program = ts.createProgram([MAIN], options, {
    ...ts.createCompilerHost(options),
    directoryExists: undefined,
    fileExists: (path) => path in files || ts.sys.fileExists(path),
    getSourceFile(path, target) {
      const file = parsed.get(path) ?? ts.createSourceFile(path, readFile(path) ?? "", target, true);
      if (!(path in files)) parsed.set(path, file);
      return file;
    },
  });
  const findings = new Findings();
  const steps = new Steps(findings);
  const packages = new Packages("/app", (path) => files[path], steps);
  const symbols = new Symbols(program, entryModulesOf(program), packages, steps);
  const { checker } = symbols;
  const components = new Components(steps.table("component"));
  const reader = new DtoReader({
    checker,
    symbols,
    evaluator: new Evaluator(symbols, steps),
    steps,
    packages,
    findings,
    components,
    readFile,
  });
  const file = program.getSourceFile(MAIN) ?? expect.unreachable();
  const classes = file.statements.filter(ts.isClassDeclaration);
  for (const one of classes) {
    reader.read(symbols.refOf(one), nameSpanOf(one), findings.reporterFor(undefined));
  }
  const lineAt = (offset = 0): number => file.getLineAndCharacterOfPosition(offset).line - 1;
  return {
    components,
    checker,
    file,
    dto: (name: string) => components.ofKind(`app/main.ts#${name}`, "dto"),
    marked: classes.filter((one) => reader.isDto(symbols.refOf(one))).map((one) => one.name?.text),
    found: findings.all.map(({ code, span }) => `${code} ${file.text.slice(span.start, span.end)}`),
    refusedLines: findings.all.map(({ span }) => lineAt(span.start)).sort((a, b) => a - b),
    refusedByTsc: () => program.getSemanticDiagnostics(file).map(({ start }) => lineAt(start)),
  };
}

it("reads each option into the part", () => {
  const { dto, found } = read(String.raw`
    const shared = { prompt: "p", maxLength: 9 };
    class A {
      static readonly LIMIT = 1;
      @Text({ ...shared, pattern: /^\d\-\@$/, example: "1-@" }) a!: string;
      @dto.Integer({ min: -1, default: 0 }) "b c"!: number;
      @RecordOf(ListOf(Email, { minItems: 1 }), { optional: true }) d?: Record<string, string[]>;
      @OneOfDto(() => A, dto.MoneyDto, { nullable: true, default: null }) e!: A | dto.MoneyDto | null;
    }`);
  expect(found).toEqual([]);
  expect(dto("A")?.part.fields).toStrictEqual([
    {
      name: "a",
      type: { kind: "text", maxLength: 9, pattern: String.raw`^\d\x2d@$` },
      prompt: "p",
      example: "1-@",
    },
    { name: "b c", type: { kind: "integer", min: -1 }, default: 0 },
    {
      name: "d",
      type: { kind: "record", of: { kind: "list", of: { kind: "format", format: "email" }, minItems: 1 } },
      optional: true,
    },
    {
      name: "e",
      type: { kind: "oneOfDto", dtos: ["app/main.ts#A", "agboss#MoneyDto"] },
      nullable: true,
      default: null,
    },
  ]);
});

it("flattens inheritance, even when a parent contains its child", () => {
  const { dto, found, marked } = read(`
    class Parent extends dto.DateRangeDto { @ListOf(() => Child) children!: Child[] }
    class Child extends Parent { @Text() own!: string; @DateOnly({ prompt: "new" }) override from: string = undefined! }
    class Bare extends Child {}
    class Empty {}`);
  expect(found).toEqual([]);
  expect(dto("Bare")?.part.fields.map(({ name }) => name)).toEqual([
    "from",
    "to",
    "timeZone",
    "children",
    "own",
  ]);
  expect(dto("Bare")?.part).toMatchObject({
    fields: { 0: { prompt: "new" } },
    rules: [{ kind: "daysInOrder" }],
  });
  expect(dto("Empty")?.part.fields).toEqual([]);
  expect(marked).toEqual(["Parent", "Child", "Bare"]);
});

it("takes a library's DTOs, and those in them, from its manifest", () => {
  const inner: DtoPart = { kind: "dto", id: "lib/a.ts#Inner", className: "Inner", fields: [], rules: [] };
  const outer: DtoPart = {
    ...inner,
    id: "lib/a.ts#Outer",
    className: "Outer",
    fields: [{ name: "a", type: { kind: "nested", dto: inner.id } }],
  };
  const entries = Object.fromEntries(
    [inner, outer].map((part) => [part.id, { part, hash: "h", builtAgainst: {} }]),
  );
  const { components, dto, found } = read(
    `import { Outer, Other } from "../lib/a.js"; class A extends Outer {} class B extends Other {}`,
    {},
    {
      "/lib/package.json": '{ "name": "lib" }',
      "/lib/a.d.ts": "export declare class Outer { a: {} } export declare class Other {}",
      "/lib/.agboss/manifest.json": JSON.stringify({ format: 1, components: entries }),
    },
  );
  expect(dto("A")?.part.fields).toEqual(outer.fields);
  expect(components.get(inner.id)?.published).toEqual(entries[inner.id]);
  expect(found).toEqual(["dto.not-a-dto Other"]);
});

it("finds the standard DTOs declared with the fields of their parts", () => {
  const { checker, file } = read(
    STANDARD_DTOS.map(({ className }) => `type ${className} = dto.${className};`).join(""),
  );
  const declared = file.statements.filter(ts.isTypeAliasDeclaration).map((alias) =>
    checker
      .getTypeAtLocation(alias)
      .getProperties()
      .map(({ name, flags }) => [name, (flags & ts.SymbolFlags.Optional) !== 0]),
  );
  expect(declared).toEqual(
    STANDARD_DTOS.map(({ fields }) => fields.map(({ name, optional }) => [name, optional === true])),
  );
});

it.each([
  ["a!: string", "dto.undecorated-field a"],
  ["@Missing() a!: string", "source.unresolved-name Missing"],
  ["get a() { return 1 } set a(_) {}", "dto.not-plain-data a"],
  ["@Text() a() {}", "dto.not-plain-data a"],
  ["a = () => 1", "dto.not-plain-data a"],
  ["#a = 1", "dto.not-plain-data #a"],
  ["@Text() protected a!: string", "dto.not-plain-data a"],
  ["@Text() accessor a!: string", "dto.not-plain-data a"],
  ["constructor(readonly a: string) {}", "dto.not-plain-data constructor"],
  ['@Text() a = "x"', 'dto.not-plain-data "x"'],
  ["@Text() static a: string", "dto.not-plain-data Text"],
  ["@Text a!: string", "dto.bad-decorator Text"],
  ["@Text() @Email() a!: string", "dto.bad-decorator Email"],
  ["@Text() __proto__!: string", "dto.reserved-field __proto__"],
  ["@Integer({ min: 2, max: 1, default: 1 }) a!: number", "dto.empty-range 2"],
  ["@Integer({ min: 0.2, max: 0.8 }) a!: number", "dto.empty-range 0.2"],
  ["@Text({ pattern: /a/i }) a!: string", "dto.invalid-pattern /a/i"],
  ['@Text({ pattern: "(" }) a!: string', 'dto.invalid-pattern "("'],
  ["@OneOf({ values: [] }) a!: string", "dto.invalid-choices []"],
  ['@OneOf({ values: ["a", "a"] }) a!: "a"', 'dto.invalid-choices "a"'],
  ["@OneOfDto([dto.MoneyDto]) a!: dto.MoneyDto", "dto.invalid-choices OneOfDto"],
  [
    '@Nested(dto.MoneyDto, { default: { amount: "1", currency: "usd" } }) a!: dto.MoneyDto',
    'dto.invalid-default "usd"',
  ],
  ["@Nested(dto.ContactInfoDto, { default: {} }) a!: dto.ContactInfoDto", "dto.invalid-default {}"],
  ["@ListOf(() => A, { default: [{}] }) a!: A[]", "dto.invalid-default {}"],
  ["@Text({ default: null }) a!: string", "dto.invalid-default null"],
  ["@ListOf(Integer({ max: 1 }), { example: [1, 2] }) a!: number[]", "dto.invalid-example 2"],
  ['@Text({ optional: true, default: "" }) a!: string', "dto.optional-with-default optional"],
  ["@ListOf(() => A, { minItems: 1 }) a!: A[]", "dto.endless-nesting ListOf"],
  ["@ListOf(String) a!: string[]", "dto.not-a-dto String"],
  ["@Nested(Text) a!: string", "dto.not-a-dto Text"],
  ["@ListOf() a!: string[]", "option.missing ListOf"],
  ["@ListOf(Text({ nullable: true })) a!: (string | null)[]", "option.no-effect nullable"],
  ["@ListOf(Text({ sensitive: true })) a!: string[]", "option.no-effect sensitive"],
  ["@Text({ optinal: true }) a?: string", "option.unknown optinal"],
  ["@Text({ sensitive: 1 }) a!: string", "option.invalid 1"],
  ["@Decimal({ default: Date.now() }) a!: number", "component.dynamic-options Date.now()"],
])("reports `%s` once", (member, finding) => {
  const { found, dto } = read(`class A { ${member} } class B extends A {} class C { @Nested(A) a!: A }`);
  expect(found).toEqual([finding]);
  expect([dto("A")?.broken, dto("B")?.broken, dto("C")?.broken]).toEqual([true, true, false]);
});

it("keeps a redeclared field sensitive, unless it says otherwise", () => {
  const { dto, found } = read(`
    class A { @Text({ sensitive: true }) a!: string; @Flag({ sensitive: true }) b!: boolean }
    class B extends A { @Email() a: string = undefined!; @Flag({ sensitive: false }) b: boolean = undefined! }`);
  expect(found).toEqual([]);
  expect(dto("B")?.part.fields.map(({ sensitive }) => sensitive)).toEqual([true, undefined]);
});

it("reports a cycle of required fields once, and not where it is merely used", () => {
  const { found } = read(`
    class User { @ListOf(() => A, { minItems: 1 }) a!: A[] }
    class A { @Nested(() => B) b!: B }
    class B { @Nested(A) a!: A }
    class Ends { @OneOfDto(() => Ends, dto.MoneyDto) next!: Ends | dto.MoneyDto }`);
  expect(found).toEqual(["dto.endless-nesting Nested"]);
});

describe("a field's type", () => {
  const DECORATORS = [
    ...[
      "Text()",
      "Email({ optional: true })",
      "Text({ nullable: true })",
      "Text({ optional: true, nullable: true })",
      "Integer()",
      "Flag()",
    ],
    ...[
      'OneOf({ values: ["r", "g"] })',
      "OneOf({ values: Object.values(Colour) })",
      "OneOf({ values: [1, 2] })",
    ],
    ...["ListOf(Text)", "ListOf(ListOf(Integer()))", "ListOf(Small)", "RecordOf(Url)"],
    ...[
      "Nested(Small)",
      "Nested(() => Large)",
      "OneOfDto([Small, Other])",
      "OneOfDto(Small, Other, { optional: true })",
    ],
  ];
  const TYPES = [
    ...[
      "string",
      "string | null",
      "string | undefined",
      "number",
      "boolean",
      "true",
      "any",
      "unknown",
      "never",
      "object",
    ],
    ...['"r"', '"r" | "g"', '"r" | "g" | "b"', "Colour", "1 | 2"],
    ...["string[]", "readonly string[]", "[string]", "readonly (readonly number[])[]", "Small[]", "Large[]"],
    ...["Record<string, string>", "Record<string, number>", "Small", "Large", "Small | Other"],
  ];
  const fields = DECORATORS.flatMap((decorator) =>
    TYPES.flatMap((type) => ["!", "?"].map((mark) => `@${decorator} field${mark}: ${type}`)),
  );
  const code = fields.map((field, at) => `class C${at} { ${field} }`).join("\n");
  const prelude = `enum Colour { R = "r", G = "g" } class Small { @Text() a!: string } class Large extends Small { @Flag() b!: boolean } class Other { @Flag() c!: boolean }`;
  const refused = (lines: readonly number[]): (string | undefined)[] => lines.map((line) => fields[line]);

  it.each([true, false])(
    "is refused exactly where tsc refuses it, with strictNullChecks %s",
    (strictNullChecks) => {
      const { found, refusedLines, refusedByTsc } = read(`${prelude} ${code}`, {
        strict: false,
        strictNullChecks,
      });
      expect(refused(refusedLines)).toEqual(refused(refusedByTsc()));
      expect(found.filter((one) => !one.startsWith("dto.field-type-mismatch"))).toEqual([]);
      expect(refused(refusedLines)).toContain("@Text() field!: number");
      expect(refused(refusedLines)).not.toContain("@ListOf(Text) field!: readonly string[]");
    },
    60_000,
  );

  it("is checked alike under experimentalDecorators, where tsc accepts any", () => {
    const legacy = read(`${prelude} ${code}`, { experimentalDecorators: true });
    expect(legacy.refusedByTsc()).toEqual([]);
    expect(legacy.refusedLines).toEqual(read(`${prelude} ${code}`).refusedLines);
  }, 60_000);
});
