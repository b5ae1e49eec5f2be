import { build, check } from "agboss/compiler";
import ts from "typescript";
import { expect, test } from "vitest";
import { tempProject, TSCONFIG } from "../support/project.js";

const FITTING = [
  "@Text({ optional: true, nullable: true }) a?: string | null",
  '@OneOf({ values: ["x", "y"], default: "x" }) b!: "x" | "y"',
  "@ListOf(ListOf(Integer)) c!: readonly (readonly number[])[]",
  "@OneOfDto([MoneyDto, () => SampleDto]) d!: MoneyDto | SampleDto",
];

const MISMATCHED = [
  "@Text() e!: number",
  "@Text() f?: string",
  "@Text({ optional: true }) g!: string",
  "@Text({ nullable: true }) h!: string",
  "@Text() i!: string | null",
  '@OneOf({ values: ["x"] }) j!: "x" | "y"',
  '@OneOf({ values: ["x", "y"] }) k!: "x"',
  "@ListOf(Text) l!: number[]",
  "@RecordOf(Integer) m!: Record<string, string>",
  "@Nested(MoneyDto) n!: AddressDto",
  "@OneOfDto(MoneyDto, AddressDto) o!: MoneyDto",
];

function projectWith(fields: readonly string[], experimentalDecorators = false) {
  const compilerOptions = { ...TSCONFIG.compilerOptions, experimentalDecorators };
  const lines = [
    'import { AddressDto, Integer, ListOf, MoneyDto, Nested, OneOf, OneOfDto, RecordOf, Text } from "agboss/dto";',
    "export class SampleDto {",
    ...fields,
    "}",
  ];
  const project = tempProject({
    "tsconfig.json": { ...TSCONFIG, compilerOptions },
    "src/sample.ts": lines.join(";\n"),
  });
  const refusedByTsc = () => {
    const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, project.directory);
    const program = ts.createProgram([project.path("src/sample.ts")], options);
    return ts
      .getPreEmitDiagnostics(program)
      .map(({ file, start = 0 }) => file && lines[file.getLineAndCharacterOfPosition(start).line]);
  };
  return { ...project, lines, refusedByTsc };
}

test.each([false, true])("with experimentalDecorators %s, agboss reports each mismatch once", (legacy) => {
  const { directory, lines } = projectWith([...FITTING, ...MISMATCHED], legacy);
  const { diagnostics } = check({ project: directory });
  expect(diagnostics.map(({ code, line }) => [code, lines[line - 1]])).toEqual(
    MISMATCHED.map((field) => ["dto.field-type-mismatch", field]),
  );
});

test("plain tsc rejects the same fields", () => {
  expect(projectWith([...FITTING, ...MISMATCHED]).refusedByTsc()).toEqual(MISMATCHED);
});

test("plain tsc accepts the decorators under experimentalDecorators", () => {
  expect(projectWith(FITTING, true).refusedByTsc()).toEqual([]);
});

test("the build writes a JSON Schema with the fields in declaration order", () => {
  const { directory, read } = projectWith(FITTING.toReversed());
  expect(build({ project: directory }).diagnostics).toEqual([]);
  const schema = JSON.parse(read(".agboss/schemas/SampleDto.json"));
  expect(Object.keys(schema.properties)).toEqual(["d", "c", "b", "a"]);
  expect(schema).toMatchObject({ required: ["d", "c"], additionalProperties: false });
});
