import { TSCONFIG } from "../support/project.js";

export const ACTION = "src/price.action.ts";
export const WORKFLOW = "src/shop.workflow.ts";

/** A small project without mistakes. Its tsconfig names the plugin and leaves out the generated types. */
export const SHOP = {
  "tsconfig.json": {
    compilerOptions: { ...TSCONFIG.compilerOptions, plugins: [{ name: "agboss/compiler/editor" }] },
    include: ["src"],
  },
  "src/dtos.ts": `import { Integer, Text } from "agboss/dto";
export class OrderDto {
  @Text() sku!: string;
}
export class QuoteDto {
  @Integer() cents!: number;
}
`,
  "src/services.ts": `import { Injectable, InjectionToken } from "agboss";
export const RATE = new InjectionToken<number>("RATE");
@Injectable()
export class Catalog {
  readonly cents = 100;
}
@Injectable()
export class Taxes {
  readonly percent = 20;
}
`,
  [ACTION]: `import { Action, type InputOf, type OutputOf } from "agboss";
import { OrderDto, QuoteDto } from "./dtos.js";
import { Catalog } from "./services.js";

@Action({ name: "price-action", description: "Prices", input: { order: OrderDto }, output: QuoteDto, deps: [Catalog] })
export class PriceAction {
  constructor(readonly catalog: Catalog) {}

  execute(input: InputOf<PriceAction>): OutputOf<PriceAction> {
    return { cents: input.order.value.sku.length };
  }
}
`,
  "src/help.agent.ts": `import { Agent } from "agboss";

@Agent({ name: "help-agent", description: "Helps", promptUrls: ["./help.prompt.md"], model: "some/model" })
export class HelpAgent {}
`,
  "src/help.prompt.md": "Help the customer.\n",
  [WORKFLOW]: `import { start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { OrderDto, QuoteDto } from "./dtos.js";
import { PriceAction } from "./price.action.js";
import { Catalog } from "./services.js";

@WorkflowStart({ name: "order-workflow-start", description: "Takes an order", input: OrderDto })
export class OrderStart {}

@WorkflowFinish({ name: "quote-workflow-finish", description: "Gives a quote", output: QuoteDto })
export class QuoteFinish {}

@Workflow({
  name: "shop-workflow",
  version: "1.0.0",
  flow: [start(OrderStart).returns(OrderDto).toAction(PriceAction).returns(QuoteDto).toFinish(QuoteFinish)],
  providers: [Catalog],
})
export class ShopWorkflow {}
`,
};
