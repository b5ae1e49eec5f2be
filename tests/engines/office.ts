import {
  Action,
  Agent,
  Application,
  BaseCheckpointSaver,
  Budget,
  BudgetPeriod,
  BudgetScope,
  catchError,
  chain,
  Channel,
  ChannelOutcome,
  createApp,
  from,
  Injectable,
  InjectionToken,
  pii,
  PiiAction,
  PiiKind,
  PiiPolicy,
  provide,
  QuorumRouter,
  RetryPolicy,
  Tool,
  Workflow,
  WorkflowAction,
  WorkflowPause,
  WorkflowStart,
} from "agboss";
import { WorkflowPauseAnswerDto, WorkflowStartTextDto } from "agboss/dto";
import { ModelProvider } from "agboss/models";
import { provideOpenTelemetry } from "agboss/otel";
import { provideSqlite } from "agboss/sqlite";
import { startWorker } from "agboss/temporal";
import { milliseconds, seconds, usd } from "agboss/units";
import { beforeEach, onTestFinished, vi } from "vitest";
import { CountDto, TextFinish } from "../runtime/components.js";
import { tempProject } from "../support/project.js";
import { newEngine } from "./engine.js";

// An application for several apps on one store. The language model is scripted.

export const NAME = new InjectionToken<string>("NAME");
export const chat = vi.fn();
export const work = vi.fn();
export const heard = [];
/** The stores of the apps that are open. */
export const savers: BaseCheckpointSaver[] = [];

export const says = (text: string) => ({ text, usage: { costUsd: 0.25 } });
export const calls = (count: number) => ({
  ...says(""),
  calls: [{ id: "c", name: "refund-tool", arguments: JSON.stringify({ count }) }],
});
export const turnOf = ({ messages }) => messages.filter(({ role }) => role === "tool").length;

beforeEach(() => {
  heard.length = savers.length = 0;
  chat.mockReset().mockImplementation((request) => [calls(1), calls(500)][turnOf(request)] ?? says("Done"));
  work.mockReset();
});

@ModelProvider({ name: "scripted-model-provider", serves: ["*"] })
export class Scripted {
  chat = chat;
}

@Injectable({ deps: [NAME, BaseCheckpointSaver] })
export class Recorder {
  constructor(
    private readonly worker: string,
    saver: BaseCheckpointSaver,
  ) {
    savers.push(saver);
  }

  private hear = (hook: string) => (event: object) =>
    void heard.push({ ...event, hook, worker: this.worker });
  onExecutionStart = this.hear("ExecutionStart");
  onExecutionEnd = this.hear("ExecutionEnd");
  onExecutionPause = this.hear("ExecutionPause");
  onExecutionResume = this.hear("ExecutionResume");
  onExecutionError = this.hear("ExecutionError");
  onAgentStart = this.hear("AgentStart");
  onAgentEnd = this.hear("AgentEnd");
  onActionStart = this.hear("ActionStart");
  onActionEnd = this.hear("ActionEnd");
  onToolStart = this.hear("ToolStart");
  onToolEnd = this.hear("ToolEnd");
  onModelStart = this.hear("ModelStart");
  onModelEnd = this.hear("ModelEnd");
  onChannelStart = this.hear("ChannelStart");
  onChannelEnd = this.hear("ChannelEnd");
  onQuorumDecided = this.hear("QuorumDecided");
}

@Budget({ name: "monthly-budget", scope: BudgetScope.Tenant, period: BudgetPeriod.Month })
export class MonthlyBudget {
  maxSpend() {
    return usd(100);
  }
}

@PiiPolicy({ name: "mail-pii-policy", rules: [pii(PiiKind.Email, PiiAction.replaceWithKind())] })
export class MailPolicy {}

@Channel({ name: "silent-channel" })
export class Silent {
  send() {
    return ChannelOutcome.awaitReply();
  }
}

@Tool({ name: "refund-tool", description: "Refunds", input: CountDto, output: CountDto, channel: Silent })
export class Refund {
  needsApproval({ count }) {
    return count > 100;
  }
  run(input) {
    return input;
  }
}

@Agent({ name: "clerk", model: "m", prompt: "Help.", tools: [Refund], maxToolCalls: 2 })
export class Clerk {}

export class Working {
  execute(_state, ctx) {
    return work(ctx);
  }
}

@WorkflowAction({ name: "file" })
export class File extends Working {}

@WorkflowAction({ name: "post" })
export class Post extends Working {}

@Action({ name: "flaky", retry: RetryPolicy.fixed({ maxAttempts: 3, delay: milliseconds(1) }) })
export class Flaky extends Working {}

@WorkflowPause({
  name: "hurry",
  input: WorkflowStartTextDto,
  output: WorkflowPauseAnswerDto,
  expiresAfter: seconds(1),
})
export class Hurry {}

@WorkflowPause({ name: "ask", input: WorkflowStartTextDto, output: WorkflowPauseAnswerDto })
export class Ask {}

@QuorumRouter({ name: "first" })
export class First {
  filterVote() {
    return true;
  }
  route() {
    return TextFinish;
  }
}

@WorkflowStart({ name: "desk-start", input: WorkflowStartTextDto })
export class DeskStart {}
@WorkflowStart({ name: "claim-start", input: WorkflowStartTextDto })
export class ClaimStart {}
@WorkflowStart({ name: "race-start", input: WorkflowStartTextDto })
export class RaceStart {}
@WorkflowStart({ name: "pair-start", input: WorkflowStartTextDto })
export class PairStart {}
@WorkflowStart({ name: "fragile-start", input: WorkflowStartTextDto })
export class FragileStart {}
@WorkflowStart({ name: "flaky-start", input: WorkflowStartTextDto })
export class FlakyStart {}
@WorkflowStart({ name: "hurry-start", input: WorkflowStartTextDto })
export class HurryStart {}

@Workflow({ name: "desk", version: "1", flow: [chain(DeskStart, Clerk, TextFinish)] })
export class Desk {}
@Workflow({ name: "claim", version: "1", flow: [chain(ClaimStart, File, Desk, Post, TextFinish)] })
export class Claim {}
@Workflow({
  name: "race",
  version: "1",
  flow: [
    from(RaceStart).nextParallel(Desk, File),
    from(Desk, File).joinQuorum(First, { min: 1 }).routes(TextFinish),
  ],
})
export class Race {}
@Workflow({
  name: "pair",
  version: "1",
  flow: [from(PairStart).nextParallel(File, Post), from(File, Post).join(TextFinish)],
})
export class Pair {}
@Workflow({
  name: "fragile",
  version: "1",
  flow: [
    from(FragileStart).nextParallel(Desk, File),
    from(Desk, File).join(Post),
    catchError(File).next(Ask),
    from(Post, Ask).next(TextFinish),
  ],
})
export class Fragile {}
@Workflow({ name: "retrying", version: "1", flow: [chain(FlakyStart, Flaky, TextFinish)] })
export class Retrying {}
@Workflow({ name: "hurried", version: "1", flow: [chain(HurryStart, Hurry, TextFinish)] })
export class Hurried {}

@Application({
  name: "office",
  version: "1",
  workflows: [Desk, Claim, Race, Pair, Fragile, Retrying, Hurried],
  observers: [Recorder],
  budgets: [MonthlyBudget],
  piiPolicies: [MailPolicy],
  providers: [Scripted, provideOpenTelemetry(), provide(NAME, "")],
})
export class Office {}

async function open(root, name: string, providers) {
  const app = await createApp(root, { providers: [...providers, provide(NAME, name)], processEnv: {} });
  onTestFinished(() => app.close({ timeout: seconds(0) }));
  return app;
}

export const embedded = () => open(Office, "embedded", []);

/** A caller and two workers. Each worker does one thing at a time, so that they have to share a run. */
export async function cluster(root = Office) {
  const path = tempProject({}).path("agboss.db");
  const store = () => provideSqlite({ path, synchronous: "normal" });
  const engine = newEngine();
  const join = (code, name = "caller") => open(code, name, [store(), ...engine]);
  const app = await join(root);
  const workers = [];
  for (const name of ["one", "two"]) {
    workers.push(await join(root, name));
    await startWorker(workers.at(-1), { maxConcurrentSteps: 1 });
  }
  return { app, workers, store, join };
}
