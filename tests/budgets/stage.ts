import {
  Action,
  Agent,
  Application,
  Budget,
  BudgetExceededError,
  BudgetPeriod,
  BudgetScope,
  catchError,
  chain,
  Clock,
  CostLedgerRepository,
  createApp,
  Injectable,
  SpendRecorder,
  start,
  TenantContext,
  Tool,
  Workflow,
  WorkflowFinish,
  WorkflowPause,
  WorkflowSettings,
  WorkflowStart,
} from "agboss";
import { listOf, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { ModelCost, ModelProvider } from "agboss/models";
import { milliseconds, usd } from "agboss/units";
import { beforeEach, onTestFinished, vi } from "vitest";

// A scripted provider whose output costs a cent a token. A call may cost $1, and does cost $0.50.

interface Given {
  run?: number;
  inner?: number;
  perRun?: number;
  acme?: number;
  week?: number;
  month?: number;
  maxTokens?: number | undefined;
  model?: string;
}

export let given: Given = {};
export const time = { now: "" };
export const REPLY = { text: "Done.", usage: { inputTokens: 10, outputTokens: 50 } };
export const chat = vi.fn();
export const tenantMaxSpend = vi.fn();
export const held = {} as { ledger: CostLedgerRepository; recorder: SpendRecorder };
export const setting = (name: keyof Given) => given[name] as never;

beforeEach(() => {
  time.now = "2030-01-30T12:00:00Z";
  chat.mockReset().mockResolvedValue(REPLY);
  tenantMaxSpend
    .mockReset()
    .mockImplementation((id) => usd((id === "acme" ? given.acme : undefined) ?? 1000));
});

@ModelProvider({
  name: "scripted-model-provider",
  serves: ["*"],
  cost: ModelCost.fromPrices({ priced: { inputPerMillion: 0, outputPerMillion: 10_000 } }),
})
export class ScriptedProvider {
  chat = chat;
}

@Injectable({ deps: [CostLedgerRepository, SpendRecorder] })
export class Holder {
  constructor(ledger: CostLedgerRepository, recorder: SpendRecorder) {
    Object.assign(held, { ledger, recorder });
  }
}

/** It stands still, and no wait on it takes any time. */
@Injectable()
export class SetClock extends Clock {
  now() {
    return new Date(time.now);
  }

  schedule(delay, callback) {
    const timer = setTimeout(callback, delay.milliseconds < 10_000 ? 0 : delay.milliseconds);
    return () => clearTimeout(timer);
  }
}

@Tool({
  name: "search",
  description: "Searches",
  input: WorkflowStartTextDto,
  output: WorkflowFinishTextDto,
  deps: [SpendRecorder],
})
export class Search {
  constructor(private readonly spend: SpendRecorder) {}

  async run() {
    await Promise.resolve();
    this.spend.record({ service: "search-api", cost: usd(2) });
    return { text: "Found." };
  }
}

@Agent({
  name: "writer-agent",
  prompt: "Write.",
  model: setting("model"),
  maxTokens: setting("maxTokens"),
  tools: [Search],
})
export class Writer {}

@Agent({ name: "apology-agent", prompt: "Apologise.", model: "priced", maxTokens: 100 })
export class Apologist {}

@Action({ name: "list-action", output: listOf(WorkflowStartTextDto) })
export class List {
  execute() {
    return Array.from({ length: 50 }, (_, index) => ({ text: `Item ${index}` }));
  }
}

@Agent({
  name: "item-agent",
  prompt: "Write.",
  model: "priced",
  maxTokens: 100,
  input: { item: WorkflowStartTextDto },
  output: WorkflowFinishTextDto,
})
export class ItemWriter {}

@Action({ name: "sum-action", output: WorkflowFinishTextDto })
export class Sum {
  execute() {
    return { text: "Summed." };
  }
}

@WorkflowStart({ name: "ask-workflow-start", input: WorkflowStartTextDto })
export class Ask {}

@WorkflowStart({ name: "fan-workflow-start", input: WorkflowStartTextDto })
export class Fan {}

@WorkflowStart({ name: "nest-workflow-start", input: WorkflowStartTextDto })
export class Nest {}

@WorkflowStart({ name: "pay-workflow-start", input: WorkflowStartTextDto })
export class Pay {}

@WorkflowFinish({ name: "done-workflow-finish", output: WorkflowFinishTextDto })
export class Done {}

@Workflow({ name: "writing-workflow", version: "1", flow: [chain(Ask, Writer, Done)] })
export class Writing {}

@Workflow({
  name: "fan-workflow",
  version: "1",
  flow: [
    start(Fan)
      .returns(WorkflowStartTextDto)
      .toAction(List)
      .returns(listOf(WorkflowStartTextDto))
      .toParallelAgents(ItemWriter, { maxConcurrency: 50, maxItems: 50 })
      .join()
      .returns(listOf(WorkflowFinishTextDto))
      .toAction(Sum)
      .returns(WorkflowFinishTextDto)
      .toFinish(Done),
  ],
})
export class Fanning {
  settings() {
    const limits = given.perRun === undefined ? {} : { perRun: { cost: usd(given.perRun) } };
    return WorkflowSettings.builder().limits(limits).build();
  }
}

@Workflow({
  name: "nesting-workflow",
  version: "1",
  flow: [chain(Nest, Writing, Done), catchError(Writing, BudgetExceededError).next(Sum), chain(Sum, Done)],
})
export class Nesting {}

@WorkflowStart({ name: "sorry-workflow-start", input: WorkflowStartTextDto })
export class Sorry {}

@Workflow({ name: "apology-workflow", version: "1", flow: [chain(Sorry, Apologist, Done)] })
export class Apology {}

@Action({ name: "pay-action", deps: [SpendRecorder], output: WorkflowStartTextDto, compensate: Apology })
export class PayAction {
  constructor(private readonly spend: SpendRecorder) {}

  execute() {
    this.spend.record({ service: "bank", cost: usd(3) });
    return { text: "Paid." };
  }
}

@Workflow({ name: "paying-workflow", version: "1", flow: [chain(Pay, PayAction, Writer, Done)] })
export class Paying {}

@WorkflowStart({ name: "wait-workflow-start", input: WorkflowStartTextDto })
export class Wait {}

@WorkflowPause({ name: "go-pause", input: WorkflowStartTextDto, output: WorkflowStartTextDto })
export class Go {}

@Workflow({ name: "waiting-workflow", version: "1", flow: [chain(Wait, Go, Writer, Done)] })
export class Waiting {}

@Budget({ name: "run-budget", scope: BudgetScope.Execution })
export class RunBudget {
  maxSpend = () => usd(given.run ?? 1000);
}

@Budget({ name: "writing-budget", scope: BudgetScope.Execution, workflow: Writing })
export class WritingBudget {
  maxSpend = () => usd(given.inner ?? 1000);
}

@Budget({ name: "daily-budget", scope: BudgetScope.Tenant, period: BudgetPeriod.Day, deps: [TenantContext] })
export class DailyBudget {
  constructor(private readonly tenant: TenantContext) {}

  async maxSpend() {
    await Promise.resolve();
    return tenantMaxSpend(this.tenant.tenantId);
  }
}

@Budget({ name: "weekly-budget", scope: BudgetScope.Application, period: BudgetPeriod.Week })
export class WeeklyBudget {
  maxSpend = () => usd(given.week ?? 1000);
}

@Budget({ name: "monthly-budget", scope: BudgetScope.Application, period: BudgetPeriod.Month })
export class MonthlyBudget {
  maxSpend = () => usd(given.month ?? 1000);
}

@Application({
  name: "desk",
  version: "1",
  workflows: [Writing, Fanning, Nesting, Paying, Waiting],
  providers: [ScriptedProvider, SetClock, Holder],
  budgets: [RunBudget, WritingBudget, DailyBudget, WeeklyBudget, MonthlyBudget],
})
export class Desk {}

@Application({ name: "free", version: "1", workflows: [Fanning], providers: [ScriptedProvider, Holder] })
export class Unbudgeted {}

/** `ask` resolves to the result or to the error. */
export async function open(settings: Given = {}, root: unknown = Desk, providers = []) {
  given = { model: "priced", maxTokens: 100, ...settings };
  const app = await createApp(root as never, { providers, processEnv: {} });
  onTestFinished(() => app.close({ timeout: milliseconds(0) }));
  const ask = (begin: unknown = Ask, options = {}) =>
    app.execute(begin as never, { text: "Hello" }, { tenant: "acme", ...options }).catch((error) => error);
  return { app, ask };
}
