export const PROFILE = "profiles/shop-workflow/cheap.yaml";
export const DEV = "src/environments/dev.environment.ts";

export const environmentOf = (
  fields: string,
  type = ": ShopEnvironment",
) => `import { env, secret } from "agboss";
import type { ShopEnvironment } from "../contract.js";
export const environment${type} = {
${fields}
};`;

/** Two workflows that share an agent. Each ends with a report of what its step can see. */
export const SHOP = {
  "src/contract.ts": `import type { Secret } from "agboss";
export class ShopEnvironment {
  readonly key!: Secret;
  readonly port!: number;
  readonly mode!: "live" | "mock";
  readonly verbose?: boolean;
  readonly openRouterBaseUrl?: string;
  readonly openRouterApiKey?: Secret;
}`,
  [DEV]: environmentOf(`key: secret("KEY"), port: env.integer("PORT", { default: 80 }), mode: "mock",`),
  "src/environments/prod.environment.ts": environmentOf(`key: secret("PROD_KEY"), port: env.integer("PORT"),
mode: "live", verbose: env.flag.optional("VERBOSE"), openRouterBaseUrl: env("URL"), openRouterApiKey: secret("PROD_KEY"),`),
  "src/shop.ts": `import { Action, Agent, Application, ApplicationContext, ExecutionContext, start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { ShopEnvironment } from "./contract.js";

@WorkflowStart({ name: "shop-workflow-start", input: WorkflowStartTextDto }) export class ShopStart {}
@WorkflowStart({ name: "desk-workflow-start", input: WorkflowStartTextDto }) export class DeskStart {}
@WorkflowStart({ name: "look-workflow-start", input: WorkflowStartTextDto }) export class LookStart {}
@WorkflowFinish({ name: "shop-workflow-finish", output: WorkflowFinishTextDto }) export class ShopFinish {}

@Agent({
  name: "clerk-agent", model: "test/large", temperature: 1, price: { inputPerMillion: 1, outputPerMillion: 2 },
  prompt: "Serve.", promptVariables: { shop: "Café" },
})
export class ClerkAgent {}

@Action({ name: "look-action", input: { asked: WorkflowStartTextDto }, output: WorkflowFinishTextDto, deps: [ApplicationContext, ExecutionContext] })
export class LookAction {
  constructor(private readonly app: ApplicationContext<ShopEnvironment>, private readonly run: ExecutionContext) {}
  execute(): WorkflowFinishTextDto {
    const { environmentName, environment: { key, port } } = this.app;
    return { text: [environmentName, key, key.reveal(), port, this.run.workflow.version].join(" ") };
  }
}

@Workflow({
  name: "shop-workflow", version: "1", defaults: { models: { maxTokens: 100 } },
  flow: [
    start(ShopStart).returns(WorkflowStartTextDto).toAgent(ClerkAgent).toFinish(ShopFinish),
    start(LookStart).returns(WorkflowStartTextDto).toAction(LookAction).returns(WorkflowFinishTextDto).toFinish(ShopFinish),
  ],
})
export class ShopWorkflow {}

@Workflow({ name: "desk-workflow", version: "7", flow: [start(DeskStart).returns(WorkflowStartTextDto).toAgent(ClerkAgent).toFinish(ShopFinish)] })
export class DeskWorkflow {}

@Application({ name: "shop", version: "1", environment: ShopEnvironment, workflows: [ShopWorkflow, DeskWorkflow] })
export class Shop {}`,
  "src/main.ts": `import { createApp } from "agboss";
import { LookStart, Shop } from "./shop.js";
declare const console: { log(text: unknown): void };
void createApp(Shop, { profile: "cheap", processEnv: { KEY: "k" } }).then(async (app) => {
  console.log(JSON.stringify((await app.execute(LookStart, { text: "hi" })).output));
  await app.close();
});`,
  [PROFILE]: `profile: cheap
version: 1.10
defaults:
  models: { maxTokens: 50 }
agents:
  clerk-agent:
    model: test/small
    reasoning: low
prompts:
  clerk-agent: { file: clerk.md }
`,
  "profiles/shop-workflow/clerk.md": "\uFEFF\r\nBe brief at {{shop}}.\r\n",
};
