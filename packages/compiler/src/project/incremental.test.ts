import { cpSync, readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { REPOSITORY, sharedProject, TSCONFIG } from "../../../../tests/support/project.js";
import { locateProject } from "./locate.js";
import { Project } from "./project.js";

const action = (name: string, options: string, members = "execute() {}") =>
  `@Action({ name: "${name.toLowerCase()}-action", ${options} })\nexport class ${name} {\n  ${members}\n}\n`;

const end = (side: string, name: string, option: string) =>
  `@Workflow${side}({ name: "${name.toLowerCase()}-workflow-${side.toLowerCase()}", ${option}: PlainTextDto })\nexport class ${name} {}\n`;

/** What makes one file's reading depend on others, beside the example that has every kind of component. */
const TANGLES: Record<string, string> = {
  "src/x/limits.ts": `export const MOST = 9;\nexport const NAME = "shared";\nexport const LOOP: number = 1;\n`,
  "src/x/barrel.ts": `export * from "./limits.js";\nexport { BaseDto } from "./base.js";\n`,
  "src/x/globals.d.ts": "type Code = string;\n",
  "src/x/base.ts": `import { Text } from "agboss/dto";\nexport class BaseDto {\n  @Text() code!: Code;\n}\n`,
  "src/x/other.ts": `import { Flag } from "agboss/dto";\nexport class OtherDto {\n  @Flag() isSet!: boolean;\n}\n`,
  "src/x/child.ts": `import { Integer, Nested } from "agboss/dto";
import { BaseDto, MOST } from "./barrel.js";
import { TwinDto } from "./twin.js";
export class ChildDto extends BaseDto {
  @Integer({ max: MOST }) count!: number;
  @Nested(() => TwinDto) twin!: TwinDto;
}\n`,
  "src/x/twin.ts": `import { Nested } from "agboss/dto";
import { ChildDto } from "./child.js";
export class TwinDto {
  @Nested(() => ChildDto, { optional: true }) child?: ChildDto;
}\n`,
  "src/x/shared.ts": `import { InjectionToken } from "agboss";
import { ChildDto } from "./child.js";
import { LOOP } from "./limits.js";
export const RATE = new InjectionToken<number>("RATE");
export const TOKENS = { tax: new InjectionToken<string>("TAX") };
export const SHARED = { input: { child: ChildDto }, maxVisits: LOOP };\n`,
  "src/x/a.ts": `import { Action } from "agboss";
import { NAME } from "./barrel.js";
import { SHARED } from "./shared.js";
${action("A", "...SHARED, description: NAME")}`,
  "src/x/b.ts": `import { Action } from "agboss";
import { RATE, SHARED, TOKENS } from "./shared.js";
import { TwinDto } from "./twin.js";
${action("B", "...SHARED, output: TwinDto, deps: [RATE, TOKENS.tax]", "constructor(rate: number, tax: Code) {}\n  execute() {}")}`,
  "src/y/errors.ts": "export class Fault extends Error {}\n",
  "src/y/late.ts": `import { Fault } from "./errors.js";\nexport class Late extends Fault {}\n`,
  "src/y/ends.ts": `import { WorkflowFinish, WorkflowStart } from "agboss";
import { PlainTextDto } from "agboss/dto";
${["One", "Two", "Three"].map((name) => end("Start", name, "input")).join("")}${end("Finish", "End", "output")}`,
  "src/y/first.ts": `import { Action } from "agboss";\n${action("First", "input: {}")}`,
  "src/y/second.ts": `import { Action } from "agboss";
${action("Second", "input: {}")}${action("Spare", "input: {}")}`,
  "src/y/third.ts": `import { Action } from "agboss";\n${action("Third", "input: {}")}export default Third;\n`,
  "src/y/chosen.ts": `export { Second as Chosen } from "./second.js";\n`,
  "src/y/tokens.ts": `import { InjectionToken } from "agboss";
export const SIZES = new InjectionToken<number[]>("SIZES");\n`,
  "src/y/local.ts": `import { Injectable } from "agboss";\n@Injectable()\nexport class Clock {}\n`,
  "src/y/services.ts": `import { Injectable } from "agboss";
import { Clock } from "./local.js";
@Injectable()\nexport class Store {}
export const SERVICES = [Store];
export const ALL = { clock: Clock };\n`,
  "src/y/flow.ts": `import { provide, start, toFinish, Workflow } from "agboss";
import { PlainTextDto } from "agboss/dto";
import { MOST } from "../x/limits.js";
import { Chosen } from "./chosen.js";
import { End, One, Three, Two } from "./ends.js";
import { First } from "./first.js";
import { Late } from "./late.js";
import * as services from "./services.js";
import Third from "./third.js";
import { SIZES } from "./tokens.js";
const LOCAL = services.ALL.clock;
@Workflow({
  name: "y-workflow",
  version: "1",
  flow: [
    start(One).returns(PlainTextDto).toAction(First).toFinish(End),
    start(Two).returns(PlainTextDto).toAction(Chosen).onError(Late, toFinish(End)).toFinish(End),
    start(Three).returns(PlainTextDto).toAction(Third).toFinish(End),
  ],
  providers: [LOCAL, ...services.SERVICES, provide(SIZES, [MOST])],
})
export class Flow {}\n`,
  // An entry that is a source module, as in a linked checkout.
  "src/z/entry.ts": `export * from "./most.js";\n`,
  "src/z/most.ts": "export const MOST = 1;\n",
  "src/z/counted.ts": "export type Count = number;\n",
  "src/z/tally.ts": `import { Integer } from "agboss/dto";
import { MOST } from "agboss/otel";
import type { Count } from "./counted.js";
export class TallyDto {
  @Integer() count!: Count;
  @Integer({ max: MOST }) wait!: number;
}\n`,
  "src/x/namesakes.ts": `import { Injectable } from "agboss";
export function first() {
  @Injectable() class Local {}
  return Local;
}
export function second() {
  @Injectable() class Local {}
  return Local;
}\n`,
};

/** Each is made where it applies, and otherwise taken back. */
const SWAPS: [file: string, from: string, to: string][] = [
  ["src/x/limits.ts", "MOST = 9", "MOST = 70"],
  ["src/x/limits.ts", '"shared"', '"changed"'],
  [
    "src/x/limits.ts",
    "export const LOOP: number = 1",
    'import { SHARED } from "./shared.js";\nexport const LOOP: number = SHARED.maxVisits',
  ],
  ["src/x/barrel.ts", '{ BaseDto } from "./base.js"', '{ OtherDto as BaseDto } from "./other.js"'],
  ["src/x/globals.d.ts", "string", "number"],
  ["src/x/base.ts", "@Text()", "@Text({ sensitive: true })"],
  [
    "src/x/base.ts",
    "export class BaseDto {",
    'import { OtherDto } from "./other.js";\nexport class BaseDto extends OtherDto {',
  ],
  ["src/x/other.ts", "export class OtherDto {", 'import "./shared.js";\nexport class  OtherDto {'],
  [
    "src/x/other.ts",
    "import { Flag }",
    'declare module "./base.js" { interface BaseDto extends Error {} }\nimport {Flag}',
  ],
  ["src/x/twin.ts", ", { optional: true }) child?", ") child!"],
  ["src/x/child.ts", "export class", 'import "./shared.js";\nexport  class'],
  ["src/x/shared.ts", "Token<number>", "Token<boolean>"],
  ["src/x/a.ts", "...SHARED,", "/* alone */"],
  ["src/x/namesakes.ts", "@Injectable() class Local {}\n  return Local;\n}\nexport", "return 0;\n}\nexport"],
  ["src/y/errors.ts", "extends Error", "extends Array"],
  ["src/y/chosen.ts", "Second as", "Spare as"],
  ["src/y/first.ts", "export class First", "export class Former"],
  ["src/y/third.ts", "default Third", "default Action"],
  ["src/y/local.ts", "export class Clock {}", "class Watch {}\nexport { Watch as Clock };"],
  ["src/y/services.ts", "[Store];", "[Store] ;\nSERVICES.pop();"],
  ["src/y/flow.ts", "const LOCAL", "interface First {}\nconst  LOCAL"],
  ["src/y/flow.ts", '{ Chosen } from "./chosen.js"', '{ Spare as Chosen } from "./second.js"'],
  ["src/y/second.ts", "export class Second", "export type Second = 1;\nclass Later"],
  ["src/z/counted.ts", "number", "boolean"],
  ["src/z/most.ts", "export const MOST = 1;", "const LEAST = 1;\nexport { LEAST as MOST, LEAST };"],
  ["src/agents/scout.prompt.md", "{{maxPostings}}", "{{most}}"],
  ["src/agents/writer.prompt.md", "150 words", "200 words"],
  ["src/environments/dev.environment.ts", "export const environment", "export const settings"],
  ["src/tools/read-posting.tool.ts", "read-posting-tool", "open-posting-tool"],
  ["src/actions/load-posting.action.ts", "applicant: ApplicantDto", "applicant: PostingDto"],
  ["package.json", '"app"', '"renamed"'],
  ["tsconfig.json", '"strict":true', '"strict":true,"noResolve":true'],
];

const example = `${REPOSITORY}/examples/job-scout`;
const ORIGINAL: Record<string, string> = {
  "package.json": JSON.stringify({ name: "app", type: "module" }),
  "tsconfig.json": JSON.stringify({
    ...TSCONFIG,
    compilerOptions: { ...TSCONFIG.compilerOptions, paths: { "agboss/otel": ["./src/z/entry.ts"] } },
  }),
  ...Object.fromEntries(
    readdirSync(`${example}/src`, { recursive: true, encoding: "utf8" })
      .filter((name) => /(?<!\.test)\.(ts|md)$/.test(name))
      .sort()
      .map((name) => [`src/${name.replaceAll("\\", "/")}`, readFileSync(`${example}/src/${name}`, "utf8")]),
  ),
  ...TANGLES,
};
const SOURCES = Object.keys(ORIGINAL).filter((name) => name.startsWith("src/"));

type Texts = Record<string, string | undefined>;

const source = fc.constantFrom(...SOURCES);
const EDITS = {
  swap: (texts: Texts, [file, from, to]: (typeof SWAPS)[number]): Texts => {
    const text = texts[file];
    return { [file]: text?.includes(to) ? text.replace(to, from) : text?.replace(from, to) };
  },
  shift: (texts: Texts, file: string): Texts => ({ [file]: `\n${texts[file] ?? ""}` }),
  dropLine: (texts: Texts, [file, at]: [string, number]): Texts => {
    const lines = (texts[file] ?? "").split("\n");
    return { [file]: lines.toSpliced(at % lines.length, 1).join("\n") };
  },
  /** In its own file alone, or in all. */
  renameClass: (texts: Texts, [file, isEverywhere]: [string, boolean]): Texts => {
    const name = new RegExp(`\\b${/class (\w+)/.exec(texts[file] ?? "")?.[1] ?? "BaseDto"}\\b`, "g");
    const files = isEverywhere ? Object.keys(texts) : [file];
    return Object.fromEntries(files.map((one) => [one, texts[one]?.replace(name, "New$&")]));
  },
  remove: (_texts: Texts, file: string): Texts => ({ [file]: undefined }),
  move: (texts: Texts, file: string): Texts => ({
    [file]: undefined,
    [file.replace(/[^/]+$/, "0$&")]: texts[file],
  }),
  restore: (texts: Texts): Texts =>
    Object.fromEntries(Object.keys(texts).map((file) => [file, ORIGINAL[file]])),
};
const edit = fc.oneof(
  ...Object.entries({
    swap: [10, fc.constantFrom(...SWAPS)],
    shift: [3, source],
    dropLine: [3, fc.tuple(source, fc.nat())],
    renameClass: [2, fc.tuple(source, fc.boolean())],
    remove: [1, source],
    move: [1, source],
    restore: [2, fc.constant(0)],
  } as const).map(([kind, [weight, given]]) => ({ weight, arbitrary: fc.tuple(fc.constant(kind), given) })),
);

const folder = sharedProject(ORIGINAL);
cpSync(`${example}/profiles`, folder.path("profiles"), { recursive: true });
afterAll(folder.remove);
const location = locateProject(folder.directory);
const kept = new Project(location);
let texts: Texts = ORIGINAL;

function change(edits: Texts) {
  folder.write(Object.fromEntries(Object.entries(edits).filter(([file, text]) => text !== texts[file])));
  texts = { ...texts, ...edits };
}

function resultOf(project: Project) {
  const { compilation, snapshot } = project.compile({ isUntyped: true });
  const { model, flows, problems, types, prompts, listings, libraries } = compilation.analysis;
  const components = model.components.all().map((component) => ({ ...component }));
  const inOrder = { sites: [...model.sites], prompts: [...prompts] };
  const result = { ...model, components, inOrder, flows, problems, types, listings, libraries };
  return { result, files: snapshot.files };
}

function expectAsFresh() {
  const [incremental, fresh] = [resultOf(kept), resultOf(new Project(location))];
  expect(incremental.result).toEqual(fresh.result);
  expect(incremental.files).toEqual(expect.arrayContaining(fresh.files));
  return fresh.result;
}

test("an edit has only the files that it can affect read again", () => {
  const partsOf = () => {
    const { components } = kept.compile({ isUntyped: true }).compilation.analysis.model;
    return components.own().flatMap(({ part }) => (part.id.includes("/x/") ? [part] : []));
  };
  const before = partsOf();
  change(EDITS.shift(texts, "src/x/b.ts"));
  const read = partsOf().filter((part) => !before.includes(part));
  expect(before.length).toBe(8);
  expect(read.map(({ className }) => className)).toEqual(["B"]);
});

test("of a flow, only the paths that name an edited class are evaluated again", () => {
  const pathsOf = () => {
    const { workflows } = kept.compile({ isUntyped: true }).compilation.analysis.model;
    return workflows.get("app/src/y/flow.ts#Flow").flow.items;
  };
  const before = pathsOf();
  // This one skips the whole flow, which must not lose its paths.
  change(EDITS.shift(texts, "src/x/b.ts"));
  pathsOf();
  change(EDITS.shift(texts, "src/y/first.ts"));
  // The third names a default import, which counts as depending on all that its file imports.
  expect(pathsOf().map((path) => before.includes(path))).toEqual([false, true, false]);
});

test("each edit that reaches other files gives what a fresh compilation does", () => {
  change(EDITS.restore(texts));
  const original = expectAsFresh();
  // A step that reports something is never skipped, and would test nothing.
  expect(original.problems.filter(({ span }) => span.file.includes("/src/y/"))).toEqual([]);
  for (const swap of SWAPS) {
    change(EDITS.swap(texts, swap));
    expect(expectAsFresh(), swap.join(" → ")).not.toEqual(original);
    change(EDITS.swap(texts, swap));
    expect(resultOf(kept).result).toEqual(original);
  }
});

test("so does any sequence of edits", () => {
  fc.assert(
    fc.property(fc.array(edit, { minLength: 8, maxLength: 8 }), (edits) => {
      change(EDITS.restore(texts));
      resultOf(kept);
      for (const [kind, given] of edits) {
        change(EDITS[kind](texts, given));
        expectAsFresh();
      }
    }),
    { seed: 20261225, numRuns: 4, endOnFailure: true },
  );
});
