import {
  Action,
  Agent,
  Application,
  ApplicationContext,
  ExecutionContext,
  Injectable,
  start,
  TenantContext,
  Tool,
  Workflow,
  WorkflowPause,
  WorkflowStart,
} from "agboss";
import { ListOf, Text, WorkflowStartTextDto } from "agboss/dto";
import { beforeEach, vi } from "vitest";
import { DeskChannel } from "../approvals/desk.js";
import { CountDto, CountFinish, CountStart, TextFinish, TextStart } from "../runtime/components.js";

export class ShopTenant extends TenantContext {
  @Text({ default: "free" }) readonly plan!: string;
}

export class ShopExecution extends ExecutionContext {
  declare readonly tenant: ShopTenant;
  @ListOf(Text, { optional: true }) readonly locales?: string[];
}

/** Every handler of every app calls `work(ctx, contexts)`. */
export const shop = { work: vi.fn(), restoreContext: vi.fn() };

beforeEach(() => {
  shop.work.mockReset();
  shop.restoreContext.mockReset();
});

@Injectable({ deps: [ShopExecution, ShopTenant, ApplicationContext] })
export class Contexts {
  constructor(
    readonly execution: ShopExecution,
    readonly tenant: ShopTenant,
    readonly application: ApplicationContext,
  ) {}
}

@Action({ name: "first-action", input: { given: CountDto }, deps: [Contexts] })
export class First {
  constructor(readonly contexts: Contexts) {}
  async execute(_input, ctx) {
    await shop.work(ctx, this.contexts);
  }
}

@Action({ name: "second-action", input: { given: CountDto }, deps: [Contexts] })
export class Second {
  constructor(readonly contexts: Contexts) {}
  async execute(_input, ctx) {
    await shop.work(ctx, this.contexts);
  }
}

@WorkflowPause({ name: "wait-pause", input: CountDto, output: CountDto })
export class Wait {}

@WorkflowStart({ name: "inner-workflow-start", input: CountDto })
export class InnerStart {}

@Workflow({
  name: "inner-workflow",
  version: "1",
  flow: [
    start(InnerStart)
      .returns(CountDto)
      .toPause(Wait)
      .returns(CountDto)
      .toAction(Second)
      .toFinish(CountFinish),
  ],
})
export class InnerWorkflow {}

@Workflow({
  name: "waiting-workflow",
  version: "1",
  flow: [
    start(CountStart)
      .returns(CountDto)
      .toAction(First)
      .toWorkflow(InnerWorkflow)
      .returns(CountDto)
      .toFinish(CountFinish),
  ],
})
export class WaitingWorkflow {}

@Tool({
  name: "look-tool",
  description: "Looks",
  input: CountDto,
  output: WorkflowStartTextDto,
  deps: [Contexts],
})
export class LookTool {
  constructor(readonly contexts: Contexts) {}
  async run(_input, ctx) {
    return { text: (await shop.work(ctx, this.contexts)) ?? "seen" };
  }
}

@Tool({
  name: "gated-tool",
  description: "Waits",
  input: CountDto,
  output: WorkflowStartTextDto,
  deps: [Contexts],
  channel: DeskChannel,
})
export class GatedTool extends LookTool {}

@Agent({
  name: "chat-agent",
  model: "m",
  prompt: "Chat.",
  tools: [LookTool, GatedTool],
  maxToolCalls: 60,
  maxModelCalls: 60,
})
export class ChatAgent {}

@Workflow({
  name: "chat-workflow",
  version: "1",
  uncompactedTurns: 2,
  flow: [start(TextStart).returns(WorkflowStartTextDto).toAgent(ChatAgent).toFinish(TextFinish)],
})
export class ChatWorkflow {}

@Application({
  name: "shop",
  version: "2",
  workflows: [WaitingWorkflow, ChatWorkflow],
  providers: [Contexts],
  tenantContext: ShopTenant,
  executionContext: ShopExecution,
  restoreContext: (run) => shop.restoreContext(run),
})
export class Shop {}

export const ONE = { count: 1 };
export const ANSWER = { answer: ONE };
