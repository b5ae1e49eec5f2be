import { existsSync } from "node:fs";
import { join } from "node:path";
import agboss from "agboss/eslint";
import { Linter } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import { openEditor } from "../editor/tsserver.js";
import { REPOSITORY, tempProject, TSCONFIG } from "../support/project.js";
import { CLI, printedBy, runNode, TSPC } from "./processes.js";
import { PLUGINS } from "./sample.js";

const FILE = "src/long.workflow.ts";
const REPORT = /\[source\.too-deep] This chain has more than 300 calls\.[^]*Split the path/;

/** One path of about that many calls. */
function workflow(calls: number) {
  const steps = Array.from({ length: calls / 2 - 2 }, (_, index) => `Step${index}`);
  const actions = steps.map(
    (name) => `@Action({ name: "${name.toLowerCase()}-action", input: { last: CountDto }, output: CountDto })
export class ${name} { execute() { return { count: 1 }; } }`,
  );
  return `import { Action, start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { Integer } from "agboss/dto";
export class CountDto { @Integer() count!: number; }
@WorkflowStart({ name: "long-workflow-start", input: CountDto }) export class Start {}
@WorkflowFinish({ name: "long-workflow-finish", output: CountDto }) export class Finish {}
${actions.join("\n")}
@Workflow({ name: "long-workflow", version: "1", flow: [start(Start).returns(CountDto)
${steps.map((name) => `.toAction(${name}).returns(CountDto)`).join("\n")}
.toFinish(Finish)] }) export class Long {}
`;
}

function project(calls: number) {
  const plugins = [...PLUGINS.plugins, { name: "agboss/compiler/editor" }];
  return tempProject({
    "tsconfig.json": { ...TSCONFIG, compilerOptions: { ...TSCONFIG.compilerOptions, plugins } },
    "vite.config.js": `import agboss from "agboss/vite";
export default { plugins: [agboss()], ssr: { external: ["agboss"] }, build: { ssr: "${FILE}" } };`,
    [FILE]: workflow(calls),
  });
}

test.each([
  ["agboss build", [CLI, "build"]],
  ["agboss check", [CLI, "check"]],
  ["tspc", [TSPC]],
  ["tspc --incremental", [TSPC, "--incremental", "--declaration"]],
  ["agboss/register", ["--import", "agboss/register", FILE]],
  ["Vite", [join(REPOSITORY, "node_modules/vite/bin/vite.js"), "build"]],
])("%s says to split a chain that would overflow TypeScript's stack", async (_, command) => {
  const { directory, path } = project(500);
  const { status, output } = await runNode(directory, ...command);
  expect(output).toMatch(REPORT);
  expect(output).toMatch(/long\.workflow\.ts[:(]6\d\d/);
  expect(output).not.toContain("call stack");
  expect(status).not.toBe(0);
  expect(existsSync(path("dist/long.workflow.js"))).toBe(false);
});

test("so does the editor, until the chain is short enough", async () => {
  const editor = openEditor(project(500).directory);
  expect(await editor.diagnostics(FILE)).toMatchObject([{ text: expect.stringMatching(REPORT) }]);
  await editor.type(FILE, editor.text(FILE), workflow(300));
  expect(await editor.diagnostics(FILE)).toEqual([]);
});

test("so does ESLint, on a chain that its own parser can take", () => {
  const { directory, path, read } = project(400);
  const config = {
    languageOptions: { parser: tseslint.parser },
    plugins: { agboss },
    rules: { "agboss/compiles": 2 },
  } as const;
  const messages = new Linter({ cwd: directory }).verify(
    read(FILE),
    [agboss.configs.recommended, config],
    path(FILE),
  );
  expect(messages).toMatchObject([{ message: expect.stringMatching(REPORT) }]);
});

test("the longest chain that is allowed can be emitted", async () => {
  expect(await printedBy(project(300).directory, "--import", "agboss/register", FILE)).toBe("");
});
