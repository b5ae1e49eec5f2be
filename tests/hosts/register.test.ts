import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { printedBy, runNode } from "./processes.js";
import { action, BUNDLER, PATHS, SAMPLE, sampleImporting, tsconfigWith } from "./sample.js";

const REGISTER = ["--import", "agboss/register"];
const COMMONJS = { "package.json": { name: "app" }, "tsconfig.json": tsconfigWith(PATHS) };
const mixed = (name: string) =>
  ({ index: "@/index.js", dtos: "./dtos", options: "@/options" })[name] ?? `./${name}.js`;

test.each([
  ["ES modules", { "tsconfig.json": tsconfigWith(PATHS) }],
  ["CommonJS", COMMONJS],
  [
    "bundler resolution",
    { "package.json": { name: "app" }, "tsconfig.json": tsconfigWith({ ...PATHS, ...BUNDLER }) },
  ],
])(
  "sources run directly as %s, whichever way imports are written, and stacks name them",
  async (_, files) => {
    const { directory } = tempProject({
      ...sampleImporting(mixed),
      ...files,
      "scripts/try.ts": `import "../src/main.js";\ninterface Erased {\n  erased: true;\n}\nconsole.log(new Error().stack);`,
    });
    const printed = await printedBy(directory, ...REGISTER, "scripts/try.ts");
    expect(printed).toContain("Hello, Ada");
    expect(printed).toContain("try.ts:5:13");
  },
);

test("the classes carry the project's errors, which createApp throws", async () => {
  const { directory } = tempProject({ ...SAMPLE, "src/chat.prompt.md": undefined });
  expect(await printedBy(directory, ...REGISTER, "src/main.ts")).toMatch(
    /src\/chat\.agent\.ts:2:\d+.*prompt\./,
  );
});

test("a syntax error is reported at its place, without the compiler's stack", async () => {
  const { directory } = tempProject({ ...SAMPLE, "src/greet.action.ts": action("{ text: }") });
  const { status, output } = await runNode(directory, ...REGISTER, "src/main.ts");
  expect(status).toBe(1);
  expect(output).toContain("greet.action.ts:6:20 - error [TS1109]");
  expect(output).not.toMatch(/^\s+at /m);
});

test("a project without a tsconfig is told so", async () => {
  const { directory } = tempProject({ "tsconfig.json": undefined, "main.ts": "" });
  expect((await runNode(directory, ...REGISTER, "main.ts")).output).toContain("[config.missing-tsconfig]");
});

test("an import of what is not built is reported before Node fails to find it", async () => {
  const { directory } = tempProject({ "src/main.ts": 'export { OrderSagaStrategy } from "agboss";' });
  const { output } = await runNode(directory, ...REGISTER, "src/main.ts");
  expect(output).toContain("main.ts:1:10 - error [option.not-built]");
});

test.each([
  ["try.mjs", `import "./src/main.js";`, {}],
  ["try.cjs", `require("./src/main.js");`, { "package.json": { name: "app" } }],
])("a JavaScript script reaches a source by its .js name: %s", async (script, text, files) => {
  const { directory } = tempProject({ ...SAMPLE, ...files, [script]: text });
  expect(await printedBy(directory, ...REGISTER, script)).toContain("Hello, Ada");
});
