import { existsSync, rmSync, symlinkSync } from "node:fs";
import { check } from "agboss/compiler";
import { expect, onTestFinished, test } from "vitest";
import { type Files, tempProject } from "../support/project.js";
import { ACTION, SHOP, WORKFLOW } from "./shop.js";
import { openEditor } from "./tsserver.js";

const TYPES = ".agboss/types.d.ts";
const AGENT = "src/help.agent.ts";
const PATIENTLY = { timeout: 60_000 };

function shop(files: Files = {}) {
  const project = tempProject({ ...SHOP, ...files });
  return { project, editor: openEditor(project.directory) };
}

const compilations = (log: string) => log.match(/agboss: Compiled/g)?.length ?? 0;

test("unsaved text gets the diagnostics of a build, and is compiled once", async () => {
  const { project, editor } = shop();
  expect(await editor.diagnostics(ACTION)).toEqual([]);

  await editor.type(ACTION, "deps: [Catalog]", "deps: []");
  await editor.type(ACTION, "sku.length", "sku");
  const shown = await editor.diagnostics(ACTION);
  expect(shown).toMatchObject([
    { code: "di.deps-mismatch", at: "[]", related: ["catalog"] },
    { code: "TS2322", at: "cents" },
  ]);
  expect(await editor.diagnostics(WORKFLOW)).toEqual([]);
  await editor.hover(ACTION, "input.|order");
  expect(compilations(editor.log())).toBe(2);

  project.write({ [ACTION]: editor.text(ACTION) });
  const built = check({ project: project.directory }).diagnostics;
  expect(shown.map(({ code }) => code)).toEqual(built.map(({ code }) => code));
  expect(shown[0]?.text).toBe(`[di.deps-mismatch] ${built[0]?.message} ${built[0]?.fix}`);

  await editor.type(WORKFLOW, "toAction(", "toAgent(");
  expect(await editor.diagnostics(WORKFLOW)).toMatchObject([{ code: "flow.wrong-kind", at: "PriceAction" }]);
  await editor.type(WORKFLOW, "toAgent(PriceAction)", "toAction(Missing)");
  expect(await editor.diagnostics(WORKFLOW)).toMatchObject([{ code: "TS2304", at: "Missing" }]);
});

test("half-typed syntax silences the compiler and keeps the last types", async () => {
  const { editor } = shop({ [ACTION]: SHOP[ACTION].replace("price-action", "price") });
  expect(await editor.diagnostics(ACTION)).toMatchObject([{ code: "name.kind-suffix" }]);
  await editor.type(WORKFLOW, "@Workflow({", "@Workflow(({");
  expect(await editor.diagnostics(ACTION)).toEqual([]);
});

test("the generated types follow the decorator in memory, and reach the disk on saving", async () => {
  const { project, editor } = shop();
  expect(await editor.completions(ACTION, "input.|order")).toEqual(["order"]);
  expect(project.read(TYPES)).toContain('"order"');

  await editor.type(ACTION, "{ order: OrderDto }", "{ basket: OrderDto }");
  expect(await editor.completions(ACTION, "input.|order")).toEqual(["basket"]);
  expect(await editor.diagnostics(ACTION)).toMatchObject([{ code: "TS2339", at: "order" }]);
  await editor.type(ACTION, "input.order", "input.basket");
  expect(await editor.diagnostics(ACTION)).toEqual([]);
  expect(project.read(TYPES)).not.toContain('"basket"');

  project.write({ [ACTION]: editor.text(ACTION) });
  await expect.poll(() => project.read(TYPES), PATIENTLY).toContain('"basket"');

  rmSync(project.path(".agboss"), { recursive: true });
  await editor.request("reloadProjects");
  expect(await editor.diagnostics(ACTION)).toEqual([]);
  expect(editor.log()).not.toMatch(/agboss: .* failed/);
});

test("stale types that the tsconfig includes give way, in a folder opened through a link", async () => {
  const project = tempProject({
    ...SHOP,
    "tsconfig.json": { ...SHOP["tsconfig.json"], include: ["src", ".agboss/**/*"] },
    [TYPES]: "export {};\n",
  });
  const link = `${project.directory} link`;
  symlinkSync(project.directory, link, "junction");
  onTestFinished(() => rmSync(link));
  const editor = openEditor(link);
  await editor.type(ACTION, '"price-action"', '"price"');
  expect(await editor.diagnostics(ACTION)).toMatchObject([{ code: "name.kind-suffix" }]);
  expect(project.read(TYPES)).toBe("export {};\n");
});

test("a mistake in a prompt file shows at its component as soon as the file changes", async () => {
  const { project, editor } = shop();
  expect(await editor.diagnostics(AGENT)).toEqual([]);

  editor.events.length = 0;
  project.write({ "src/help.prompt.md": "\uFEFFHelp 😀.\r\nGreet {{customer}}.\r\n" });
  await expect.poll(() => editor.events, PATIENTLY).toContain("projectsUpdatedInBackground");
  expect(await editor.diagnostics(AGENT)).toEqual([
    {
      code: "prompt.unknown-variable",
      at: '"./help.prompt.md"',
      text: expect.stringContaining("src/help.prompt.md:2:7"),
      related: ["{{customer}}"],
    },
  ]);

  project.write({ "src/help.prompt.md": undefined });
  expect(await editor.diagnostics(AGENT)).toMatchObject([{ code: "prompt.missing-file" }]);
  project.write({ "src/help.prompt.md": "Help." });
  expect(await editor.diagnostics(AGENT)).toEqual([]);
});

test("quick fixes mend the project, imports included", async () => {
  const { editor } = shop();
  await editor.type(ACTION, '"price-action"', '"Price"');
  expect(await editor.fix(ACTION)).toBe('Rename it to "price-action"');
  expect(editor.text(ACTION)).toBe(SHOP[ACTION]);
  expect(await editor.request("getSupportedCodeFixes")).toContain("240000");

  await editor.type(ACTION, "import { Catalog }", "import { Catalog, type Taxes }");
  await editor.type(ACTION, "catalog: Catalog", "catalog: Catalog, readonly taxes: Taxes");
  expect(await editor.fix(ACTION)).toBe("Write `deps: [Catalog, Taxes]`");
  expect(editor.text(ACTION)).toContain('import { Catalog, Taxes } from "./services.js";');

  expect(await editor.fix(ACTION)).toBe("Add Taxes to the providers of ShopWorkflow");
  expect(editor.text(WORKFLOW)).toContain('import { Catalog, Taxes } from "./services.js";');

  await editor.type(WORKFLOW, ".returns(QuoteDto)", "");
  expect(await editor.fix(WORKFLOW)).toBe("Add .returns(QuoteDto)");
  expect([await editor.diagnostics(ACTION), await editor.diagnostics(WORKFLOW)]).toEqual([[], []]);
});

test("hovering over an input field names its producers in each workflow", async () => {
  const { editor } = shop({
    "src/bulk.workflow.ts": `import { start, Workflow, WorkflowStart } from "agboss";
import { OrderDto, QuoteDto } from "./dtos.js";
import { PriceAction } from "./price.action.js";
import { Catalog } from "./services.js";
import { QuoteFinish } from "./shop.workflow.js";

@WorkflowStart({ name: "bulk-workflow-start", description: "Takes a bulk order", input: OrderDto })
export class BulkStart {}

@Workflow({
  name: "bulk-workflow",
  version: "1.0.0",
  flow: [start(BulkStart).returns(OrderDto).toAction(PriceAction).returns(QuoteDto).toFinish(QuoteFinish)],
  providers: [Catalog],
})
export class BulkWorkflow {}
`,
  });
  const uses = `const { order } = input, { order: renamed, ...rest } = input, other = { order: 1 };
    console.log(renamed, rest, { order }, input["order"], other.order);
    return`;
  await editor.type(ACTION, "return", uses);
  const producers = [
    "In `bulk-workflow`: produced by `bulk-workflow-start`.",
    "In `shop-workflow`: produced by `order-workflow-start`.",
  ].join("\n\n");
  const places = [
    "{ |order: OrderDto",
    "input.|order",
    "const { |order }",
    "{ |order: renamed",
    "(|renamed",
    "rest, { |order",
    '["|order',
  ];
  for (const place of places)
    expect((await editor.hover(ACTION, place)).documentation, place).toBe(producers);
  for (const place of ["other.|order", "...|rest", "order.|value", "{ |cents"])
    expect((await editor.hover(ACTION, place)).documentation, place).not.toContain("produced by");
  // The generated file's own names for its imports stay out of sight.
  const shown = async (place: string) => (await editor.hover(ACTION, place)).displayString;
  expect(await shown("input.|order")).toBe('(property) "order": Produced<OrderDto>');
  expect(await shown("= |input")).toMatch(/readonly "?order"?: Produced<OrderDto>/);
});

test("a project that does not use agboss is left alone", async () => {
  const project = tempProject({
    "tsconfig.json": SHOP["tsconfig.json"],
    "src/a.ts": "export const a: string = 1;",
  });
  const editor = openEditor(project.directory);
  expect(await editor.diagnostics("src/a.ts")).toMatchObject([{ code: "TS2322" }]);
  expect(editor.log()).toContain("Plugin validation succeeded");
  expect(compilations(editor.log())).toBe(0);
  expect(existsSync(project.path(".agboss"))).toBe(false);
});

test("types that cannot be written still serve in memory", async () => {
  const { editor } = shop({ ".agboss": "a file in the folder's place" });
  expect(await editor.diagnostics(ACTION)).toEqual([]);
  expect(editor.log()).toMatch(/agboss: Writing .*types\.d\.ts failed/);
});

test("after a fault in the plugin, TypeScript's own answers stand", async () => {
  const project = tempProject({
    ...SHOP,
    "tsconfig.json": {
      compilerOptions: { ...SHOP["tsconfig.json"].compilerOptions, plugins: [{ name: "faulty" }] },
    },
    "src/a.ts": "export const count: string = Math.PI;",
    // The real plugin, given a language service that fails at what only the plugin asks of it.
    "node_modules/faulty/index.js": `module.exports = (modules) => ({
      create(info) {
        const getProgram = () => { throw new Error("out of order"); };
        const languageService = { ...info.languageService, getProgram };
        const service = require("agboss/compiler/editor")(modules).create({ ...info, languageService });
        return { ...service, getProgram: info.languageService.getProgram };
      },
    });`,
  });
  const editor = openEditor(project.directory);
  expect(await editor.diagnostics("src/a.ts")).toMatchObject([{ code: "TS2322" }]);
  expect((await editor.hover("src/a.ts", "|count")).displayString).toBe("const count: string");
  expect(await editor.completions("src/a.ts", "Math.|PI")).toContain("PI");
  expect(await editor.fix("src/a.ts")).toBeUndefined();
  expect(editor.log()).toContain("agboss: Compiling failed: Error: out of order");
});
