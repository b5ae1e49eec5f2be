import { build } from "agboss/compiler";
import { expect, test } from "vitest";
import { tempProject, TSCONFIG } from "../support/project.js";

test.for([
  ["module", 'import about from "./about.json" with { type: "json" };'],
  ["commonjs", 'import * as about from "./about.json";'],
])("static, built-in and JSON constants are read in a package of type %s", ([type, line]) => {
  const { directory, read } = tempProject({
    "package.json": { name: "app", type },
    "tsconfig.json": {
      ...TSCONFIG,
      compilerOptions: { ...TSCONFIG.compilerOptions, resolveJsonModule: true },
    },
    "src/about.json": { version: "1.2.3", limits: { least: -4 } },
    "src/a.ts": `${line}
      import { Integer, Text } from "agboss/dto";
      class Base { static readonly WORD = 5; }
      class Limits extends Base { static readonly LINE = Limits.WORD * 8; }
      export class NoteDto {
        @Text({ maxLength: Limits.LINE, default: about.version }) text!: string;
        @Integer({ min: about.limits.least, max: Number.MAX_SAFE_INTEGER }) count!: number;
      }`,
  });

  expect(build({ project: directory }).diagnostics).toEqual([]);
  expect(
    JSON.parse(read(".agboss/manifest.json")).components["app/src/a.ts#NoteDto"].part.fields,
  ).toMatchObject([
    { default: "1.2.3", type: { maxLength: 40 } },
    { type: { min: -4, max: Number.MAX_SAFE_INTEGER } },
  ]);
});
