import type { ESLint } from "eslint";
import { expect, test } from "vitest";
import { ACTION, SHOP } from "../editor/shop.js";
import { installedProject } from "./support.js";

const CONFIG = `import agboss from "agboss/eslint";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig(tseslint.configs.recommended, agboss.configs.recommended, {
  files: ["src/**/*.ts"],
  plugins: { agboss },
  rules: { "agboss/compiles": "error" },
});
`;
const TYPE_CHECK = ["tsc", "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext"];

test.each([10, 9])("ESLint %i runs both rules from a configuration that type-checks", async (version) => {
  const project = await installedProject(
    { ...SHOP, "eslint.config.js": CONFIG, "typed.ts": CONFIG },
    `eslint@${version}`,
    "typescript-eslint@8",
    "typescript@6.0",
  );
  expect(await project.npx(...TYPE_CHECK, "--skipLibCheck", "typed.ts")).toMatchObject({
    status: 0,
    stdout: "",
  });
  expect(await project.npx("eslint", "src")).toMatchObject({ status: 0, stdout: "" });

  project.write({
    [ACTION]: SHOP[ACTION].replace("[Catalog]", "[]").replace("return", "this.count++; return"),
  });
  const { status, stdout } = await project.npx("eslint", "--format", "json", "src");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).flatMap(({ messages }: ESLint.LintResult) => messages)).toMatchObject([
    { ruleId: "agboss/compiles", line: 5, suggestions: [{ desc: "Write `deps: [Catalog]`" }] },
    { ruleId: "agboss/no-component-state", line: 10 },
  ]);
});

test("ESLint is not installed with agboss, and the plugin's types hold without it", async () => {
  const project = await installedProject({
    "preset.ts": `import agboss from "agboss/eslint"; export const name: string = agboss.configs.recommended.name;`,
  });
  expect(() => project.read("node_modules/eslint/package.json")).toThrow("ENOENT");
  expect(await project.npx(...TYPE_CHECK, "preset.ts")).toMatchObject({ status: 0, stdout: "" });
});
