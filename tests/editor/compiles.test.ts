import { check } from "agboss/compiler";
import agboss from "agboss/eslint";
import { Linter, RuleTester } from "eslint";
import ts from "typescript";
import tseslint from "typescript-eslint";
import { expect, onTestFinished, test, vi } from "vitest";
import { type Files, tempProject } from "../support/project.js";
import { ACTION, SHOP, WORKFLOW } from "./shop.js";

const languageOptions = { parser: tseslint.parser };
const AGENT = "src/help.agent.ts";

function shop(files: Files = {}) {
  const project = tempProject({ ...SHOP, ...files });
  const linter = new Linter({ cwd: project.directory });
  const lint = (name: string, text = project.read(name), options = {}) =>
    linter.verify(
      text,
      [
        agboss.configs.recommended,
        { languageOptions, plugins: { agboss }, rules: { "agboss/compiles": [2, options] } },
      ],
      project.path(name),
    );
  const codes = (...args: Parameters<typeof lint>) =>
    lint(...args).map(({ message }) => /^\[(.*?)]/.exec(message)?.[1]);
  return { project, lint, codes };
}

test("reports what a build does, at the same places, despite a BOM and CRLF", () => {
  const text = SHOP[ACTION].replace("[Catalog]", "[]").replace('"price-action"', '/* 😀 */ "price"');
  const { project, lint } = shop({ [ACTION]: `\uFEFF${text.replaceAll("\n", "\r\n")}` });
  const { diagnostics } = check({ project: project.directory });
  expect(diagnostics.map(({ code }) => code)).toEqual(["name.kind-suffix", "di.deps-mismatch"]);
  expect(lint(ACTION)).toMatchObject(
    diagnostics.map(({ code, message, fix, line, column, endLine, endColumn }) => ({
      ...{ line, column, endLine, endColumn },
      message: `[${code}] ${message} ${fix}`,
    })),
  );
});

test("suggests each edit of unsaved text, with the imports that it needs", () => {
  const { project } = shop({
    "src/base.ts": `import { ExecutionContext } from "agboss"; import { Taxes } from "./services.js";
      export class Base { constructor(readonly taxes: Taxes, readonly context: ExecutionContext) {} }`,
  });
  const fixed = (before: string[], after: string[], newLine = "\n") => ({
    filename: project.path("src/new.service.ts"),
    code: before.join(newLine),
    errors: [{ messageId: "problem", suggestions: [{ messageId: "edit", output: after.join(newLine) }] }],
  });
  const ours = `import { Injectable } from "agboss";`;
  const [bare, taxed] = ["@Injectable()", "@Injectable({ deps: [Taxes] })"];
  const takesTaxes = "export class S { constructor(taxes: Taxes) {} }";
  const inherits = "export class S extends Base {}";
  const takesRate = "export class S { constructor(taxes: Taxes, rate: number) {} }";
  const takesAlias = "export class S { constructor(taxes: Vat) {} }";
  const namespace = `import * as services from "./services.js";`;

  new RuleTester({ languageOptions }).run("compiles", agboss.rules.compiles, {
    valid: [{ filename: project.path(ACTION), code: SHOP[ACTION] }],
    invalid: [
      fixed(
        [ours, `import type { Catalog, Taxes } from "./services.js";`, bare, takesTaxes],
        [ours, `import { type Catalog, Taxes } from "./services.js";`, taxed, takesTaxes],
      ),
      fixed(
        [ours, `import { Taxes as Vat } from "./services.js";`, bare, takesAlias],
        [ours, `import { Taxes as Vat } from "./services.js";`, "@Injectable({ deps: [Vat] })", takesAlias],
      ),
      fixed(
        [
          ours,
          `import { Taxes } from "./services.js";`,
          namespace,
          "@Injectable({ deps: [services.RATE] })",
          takesRate,
        ],
        [
          ours,
          `import { Taxes, RATE } from "./services.js";`,
          namespace,
          "@Injectable({ deps: [Taxes, RATE] })",
          takesRate,
        ],
      ),
      fixed(
        [ours, "import { Base } from './base.js' // base", "const Taxes = 1;", bare, inherits],
        [
          `import { Injectable, ExecutionContext } from "agboss";`,
          "import { Base } from './base.js' // base",
          "import { Taxes as Taxes2 } from './services.js'",
          "const Taxes = 1;",
          "@Injectable({ deps: [Taxes2, ExecutionContext] })",
          inherits,
        ],
        "\r\n",
      ),
    ],
  });
});

test("stays fresh as sources, prompts and the set of files change on disk", () => {
  const { project, lint, codes } = shop();
  expect(codes(ACTION, SHOP[ACTION].replace("[Catalog]", "[]"))).toEqual(["di.deps-mismatch"]);
  expect(codes(ACTION)).toEqual([]);

  project.write({ [WORKFLOW]: undefined });
  expect(codes(ACTION)).toEqual([]);
  project.write({
    "src/shop/shop.workflow.ts": SHOP[WORKFLOW].replaceAll('"./', '"../').replace("[Catalog]", "[]"),
  });
  expect(codes(ACTION)).toEqual(["di.unregistered-provider"]);
  expect(lint(ACTION)[0]?.suggestions).toBeUndefined();
  project.write({ "src/shop/shop.workflow.ts": SHOP[WORKFLOW].replaceAll('"./', '"../') });
  expect(codes(ACTION)).toEqual([]);

  project.write({ "src/help.prompt.md": "Help.\nGreet {{customer}}." });
  expect(lint(AGENT)).toMatchObject([
    {
      line: 3,
      column: 65,
      message: expect.stringMatching(/^\[prompt.unknown-variable] src\/help.prompt.md:2:7: .*{{customer}}/),
    },
  ]);
});

test("compiles once for all the files of a project", () => {
  const { codes } = shop();
  // Each compilation lists the project's files.
  const listings = vi.spyOn(ts.sys, "readDirectory");
  onTestFinished(() => listings.mockRestore());
  codes(ACTION);
  expect(listings).toHaveBeenCalled();
  listings.mockClear();
  for (const name of [WORKFLOW, AGENT, "src/services.ts"]) expect(codes(name)).toEqual([]);
  expect(listings).not.toHaveBeenCalled();
});

test("finds the project through references or the option, and skips files outside it", () => {
  const broken = SHOP[ACTION].replace("[Catalog]", "[]");
  const { codes } = shop({
    "tsconfig.json": { files: [], references: [{ path: "./tsconfig.app.json" }] },
    "tsconfig.app.json": SHOP["tsconfig.json"],
    "tsconfig.all.json": { ...SHOP["tsconfig.json"], include: ["src", "test"] },
    [ACTION]: broken,
    "test/price.ts": broken.replaceAll('"./', '"../src/'),
  });
  expect(codes(ACTION)).toEqual(["di.deps-mismatch"]);
  expect(codes("test/price.ts")).toEqual([]);
  expect(codes("test/price.ts", undefined, { project: "tsconfig.all.json" })).toContain("di.deps-mismatch");
  expect(codes(ACTION, undefined, { project: "missing.json" })).toEqual(["config.missing-tsconfig"]);
});
