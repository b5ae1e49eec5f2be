import { ESLint } from "eslint";
import { expect, test } from "vitest";
import { REPOSITORY } from "./support/project.js";

// The repository's own lint configuration, on text that stands in for a file of each layer.
const eslint = new ESLint({
  cwd: REPOSITORY,
  ruleFilter: ({ ruleId }) => ruleId.startsWith("no-restricted-"),
  overrideConfig: { languageOptions: { parserOptions: { projectService: false } } },
});

test.for([
  ["core/src/manifest", `import "node:fs";`, true],
  ["core/src/manifest", `import "./graph.js";`, false],
  ["core/src/interpreter", `import "../journal/resolve.js";`, true],
  ["core/src/interpreter", `import "../manifest/parts.js";`, true],
  ["core/src/interpreter", `import "../effects/handle.js";`, false],
  ["core/src/interpreter", "export const now = Date.now();", true],
  ["core/src/interpreter", "export const chance = Math.random();", true],
  ["core/src/interpreter", "export async function later() {}", true],
  ["runtime/src/app", `import "@agboss/compiler";`, true],
  ["runtime/src/app", `import "../../../compiler/src/index.js";`, true],
  ["runtime/src/app", `import "typescript";`, true],
  ["runtime/src/app", `import "@agboss/core";`, false],
  ["compiler/src/read", `import "@agboss/runtime";`, true],
  ["compiler/src/read", `import "typescript";`, false],
  ["compiler/src/check", `import "typescript";`, true],
  ["compiler/src/lower", `import "../read/symbols.js";`, true],
  ["adapters/src/sql", `import "@agboss/compiler";`, true],
  ["adapters/src/sql", `import "@agboss/runtime";`, false],
  ["adapters/src/sql", `import "@agboss/agentcompose";`, false],
  ["agentcompose/src/http", `import "@agboss/core";`, true],
  ["agentcompose/src/http", `import "node:http";`, false],
  ["testing/src", `import "@agboss/compiler";`, true],
  ["eslint-plugin/src", `import "@agboss/runtime";`, true],
] as const)("in %s, `%s` is refused: %s", async ([folder, text, isRefused]) => {
  const [{ messages }] = await eslint.lintText(text, { filePath: `packages/${folder}/example.ts` });
  expect(messages.map(({ ruleId }) => ruleId?.startsWith("no-restricted-"))).toEqual(isRefused ? [true] : []);
});
