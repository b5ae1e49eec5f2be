import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, check } from "agboss/compiler";
import { expect, test } from "vitest";
import { REPOSITORY, tempProject } from "../support/project.js";
import { CLI, printedBy } from "./processes.js";
import { PATHS, tsconfigWith, within } from "./sample.js";

const manifestOf = (name: string) => ({ name, type: "module", exports: "./dist/index.js" });

const UNITS = {
  "package.json": manifestOf("@acme/units"),
  "tsconfig.json": tsconfigWith({ declaration: true }),
  "src/index.ts": `export { PriceDto as Price } from "./inner/price.js";`,
  "src/inner/price.ts": `import { Integer } from "agboss/dto";
export class PriceDto { @Integer() cents!: number; }`,
};

const SHOP = {
  "package.json": manifestOf("@acme/shop"),
  "tsconfig.json": tsconfigWith({ ...PATHS, declaration: true, declarationMap: true }),
  "src/index.ts": `export * from "@/parts.js";\nexport * from "@/nodes/nodes.js";`,
  "src/parts.ts": `import { Injectable, InjectionToken, Tool, type ToolHandler } from "agboss";
import { Text } from "agboss/dto";
import { Price } from "@acme/units";
export class ItemDto { @Text() item!: string; }
export class UnknownItemError extends Error {}
export const MARKUP = new InjectionToken<number>("MARKUP");
export abstract class Catalog { abstract centsOf(item: string): number; }
@Injectable({ deps: [MARKUP] })
export class MemoryCatalog extends Catalog {
  constructor(private readonly markup: number) { super(); }
  centsOf(item: string): number {
    if (item !== "pan") throw new UnknownItemError(item);
    return 100 + this.markup;
  }
}
@Tool({ name: "price-tool", description: "Prices an item", input: ItemDto, output: Price, deps: [Catalog] })
export class PriceTool implements ToolHandler<ItemDto, Price> {
  constructor(private readonly catalog: Catalog) {}
  async run({ item }: ItemDto): Promise<Price> { return { cents: this.catalog.centsOf(item) }; }
}`,
  "src/nodes/clerk.prompt.md": "Sell pans.",
  "src/nodes/nodes.ts": `import { Action, type ActionHandler, Agent, type InputOf, type OutputOf, provide, start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { Price } from "@acme/units";
import { Catalog, ItemDto, MARKUP, MemoryCatalog, PriceTool } from "@/parts.js";
@Agent({ name: "clerk-agent", description: "Sells", promptUrls: ["./clerk.prompt.md"], model: "scripted", tools: [PriceTool] })
export class ClerkAgent {}
@Action({ name: "price-action", description: "Prices", input: { wanted: ItemDto }, output: Price, deps: [Catalog] })
export class PriceAction implements ActionHandler<PriceAction> {
  constructor(private readonly catalog: Catalog) {}
  async execute({ wanted }: InputOf<PriceAction>): Promise<OutputOf<PriceAction>> {
    return { cents: this.catalog.centsOf(wanted.value.item) };
  }
}
@WorkflowStart({ name: "quote-workflow-start", description: "An item", input: ItemDto })
export class QuoteStart {}
@WorkflowFinish({ name: "quote-workflow-finish", description: "A price", output: Price })
export class QuoteFinish {}
export const PROVIDERS = [MemoryCatalog, provide(MARKUP, 5)];
@Workflow({
  name: "quote-workflow",
  version: "1.0.0",
  flow: [start(QuoteStart).returns(ItemDto).toAction(PriceAction).returns(Price).toFinish(QuoteFinish)],
  providers: PROVIDERS,
})
export class QuoteWorkflow {}`,
};

const APP = {
  "tsconfig.json": tsconfigWith({ skipLibCheck: false }),
  "src/app.ts": `import { Action, Agent, type InputOf, type OutputOf, start, toAction, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { Text, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { Catalog, ClerkAgent, ItemDto, MARKUP, MemoryCatalog, PriceAction, PriceTool, QuoteWorkflow, UnknownItemError } from "@acme/shop";
import { Price } from "@acme/units";
export class GiftDto extends ItemDto { @Text() note!: string; }
@WorkflowStart({ name: "buy-workflow-start", description: "An item", input: ItemDto })
export class BuyStart {}
@WorkflowStart({ name: "ask-workflow-start", description: "A question", input: WorkflowStartTextDto })
export class AskStart {}
@WorkflowFinish({ name: "buy-workflow-finish", description: "A price", output: Price })
export class BuyFinish {}
@WorkflowFinish({ name: "ask-workflow-finish", description: "An answer", output: WorkflowFinishTextDto })
export class AskFinish {}
@Agent({ name: "own-agent", description: "Checks", prompt: "Check.", model: "scripted", tools: [PriceTool] })
export class OwnAgent {}
@Action({ name: "free-action", description: "Gives it away", input: { wanted: ItemDto }, output: Price, deps: [MARKUP, Catalog] })
export class FreeAction {
  constructor(private readonly markup: number, readonly catalog: Catalog) {}
  async execute(_: InputOf<FreeAction>): Promise<OutputOf<FreeAction>> { return { cents: this.markup }; }
}
@Workflow({
  name: "buy-workflow",
  version: "1.0.0",
  flow: [
    start(BuyStart).returns(ItemDto).toWorkflow(QuoteWorkflow)
      .onError(UnknownItemError, toAction(FreeAction).returns(Price).toFinish(BuyFinish))
      .returns(Price).toFinish(BuyFinish),
    start(AskStart).returns(WorkflowStartTextDto).toAgent(ClerkAgent).toAgent(OwnAgent).toFinish(AskFinish),
  ],
  providers: [MemoryCatalog],
})
export class BuyWorkflow {}
export const price: OutputOf<PriceAction> = { cents: 1 };
// @ts-expect-error The library's node has its types here too.
export const wrong: OutputOf<PriceAction> = { cents: "1" };`,
};

test("components of every kind come from compiled packages, of which only the output folder ships", async () => {
  const { directory, path } = tempProject({ ...APP, ...within("units", UNITS), ...within("shop", SHOP) });
  for (const name of ["units", "shop"]) {
    expect(build({ project: path(name) }).diagnostics).toEqual([]);
    for (const shipped of ["package.json", "dist"])
      cpSync(path(`${name}/${shipped}`), path(`node_modules/@acme/${name}/${shipped}`), { recursive: true });
    rmSync(path(name), { recursive: true });
  }

  expect(build({ project: directory }).diagnostics).toEqual([]);
  const run = async (item: string): Promise<unknown> =>
    JSON.parse(
      await printedBy(
        directory,
        CLI,
        "run",
        "buy-workflow-start",
        "--json",
        "--input",
        JSON.stringify({ item }),
      ),
    );
  expect(await run("pan")).toMatchObject({ output: { cents: 105 } });
  expect(await run("pot")).toMatchObject({ output: { cents: 5 } });
  expect(
    await printedBy(
      directory,
      join(REPOSITORY, "node_modules/typescript/bin/tsc"),
      "--noEmit",
      "--skipLibCheck",
    ),
  ).toBe("");

  rmSync(path("node_modules/@acme/shop/dist/.agboss"), { recursive: true });
  expect(check({ project: directory }).diagnostics).toMatchObject([
    {
      code: "config.missing-manifest",
      file: "src/app.ts",
      line: 3,
      message: expect.stringContaining('"@acme/shop"'),
    },
  ]);
});
