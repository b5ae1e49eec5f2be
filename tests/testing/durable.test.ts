import { existsSync } from "node:fs";
import {
  Action,
  Agent,
  Application,
  AutoApproveChannel,
  AutoRejectChannel,
  Channel,
  ChannelOf,
  ChannelOutcome,
  ChannelRole,
  ExecutionContext,
  PauseAnswerer,
  ReplyInterpreter,
  start,
  TenantContext,
  Tool,
  Workflow,
  WorkflowPause,
} from "agboss";
import { Text, WorkflowStartTextDto } from "agboss/dto";
import { provideSqlite } from "agboss/sqlite";
import { callTool, override, replyWith, testExecutionContext, testTool, testWith } from "agboss/testing";
import { seconds } from "agboss/units";
import { describe, expect, it } from "vitest";
import {
  CountDto,
  CountFinish,
  CountStart,
  failureOf,
  never,
  settled,
  TextFinish,
  TextStart,
  WorkAction,
} from "../runtime/components.js";
import { tempProject } from "../support/project.js";

export class KitTenant extends TenantContext {
  @Text({ default: "free" }) readonly plan!: string;
}

export class KitExecution extends ExecutionContext {
  @Text({ default: "en" }) readonly locale!: string;
}

@ReplyInterpreter({ name: "clerk-reply-interpreter", model: "m", prompt: "Read." })
export class ClerkInterpreter {}

@ChannelRole({
  name: "clerk",
  approves: CountDto,
  answeredBy: PauseAnswerer.ThreadOwner,
  replyInterpreter: ClerkInterpreter,
})
export abstract class Clerk extends ChannelOf<Clerk> {}

@Channel({ name: "clerk-channel" })
export class ClerkChannel extends Clerk {
  send() {
    return ChannelOutcome.awaitReply();
  }
}

@Tool({
  name: "order-tool",
  description: "Orders",
  input: CountDto,
  output: WorkflowStartTextDto,
  channel: Clerk,
  deps: [KitTenant, KitExecution],
})
export class OrderTool {
  constructor(
    readonly tenant: KitTenant,
    readonly execution: KitExecution,
  ) {}
  run() {
    const { tenant, execution } = this;
    return { text: [tenant.tenantId, tenant.plan, execution.locale, execution.tenant.weight].join() };
  }
}

@WorkflowPause({ name: "how-many-pause", description: "Asks", input: CountDto, output: CountDto })
export class HowManyPause {}

@Agent({ name: "order-agent", model: "m", prompt: "Order.", tools: [OrderTool, HowManyPause] })
export class OrderAgent {}

@Workflow({
  name: "ordering-workflow",
  version: "1",
  flow: [start(TextStart).returns(WorkflowStartTextDto).toAgent(OrderAgent).toFinish(TextFinish)],
})
export class OrderingWorkflow {}

@Action({ name: "free-action", input: { given: CountDto } })
export class FreeAction {
  execute() {
    return undefined;
  }
}

@Action({ name: "hold-action", input: { given: CountDto }, compensate: FreeAction })
export class HoldAction {
  execute() {
    return undefined;
  }
}

@Workflow({
  name: "holding-workflow",
  version: "1",
  flow: [
    start(CountStart)
      .returns(CountDto)
      .toAction(HoldAction)
      .toAction(WorkAction)
      .returns(CountDto)
      .toFinish(CountFinish),
  ],
})
export class HoldingWorkflow {}

@Application({
  name: "kit",
  version: "1",
  workflows: [OrderingWorkflow, HoldingWorkflow],
  providers: [ClerkChannel, provideSqlite({ path: "listed.db" })],
  tenantContext: KitTenant,
  executionContext: KitExecution,
})
export class KitApplication {}

const test = testWith(KitApplication);

function order(app, mockLlm) {
  mockLlm(OrderAgent).thenReturn(callTool(OrderTool, { count: 2 }), replyWith("Done"));
  return app.execute(TextStart, { text: "Two" }, { thread: "t" });
}

test("leaves the listed store alone, and restarts on its own", async ({ app, mockLlm, mockOf, restart }) => {
  await order(app, mockLlm);
  const before = mockOf(OrderTool);
  expect(await restart()).toBe(app);
  expect(await app.resume("t", { approved: true })).toFinishWith(TextFinish);
  expect((await app.threads.list()).items).toHaveLength(1);
  expect(before.run).not.toHaveBeenCalled();
  expect(mockOf(OrderTool).run).toHaveBeenCalledOnce();
  expect(existsSync("listed.db")).toBe(false);
});

test("restarts into other code", async ({ app, restart }) => {
  await restart(HoldingWorkflow);
  await restart();
  expect(app.workflows.map(({ name }) => name)).toEqual(["holding-workflow"]);
});

const onDisk = { store: () => provideSqlite({ path: tempProject({}).path("kit.db") }), recover: true };

testWith(KitApplication, onDisk)("takes a store and `recover`", async ({ app, clock, mockOf, restart }) => {
  const began = clock.now();
  clock.schedule(seconds(5), () => undefined);
  const run = app.execute(CountStart, { count: 1 }, { executionContext: never });
  await expect.poll(() => mockOf(WorkAction).execute.mock.calls).toHaveLength(1);
  await restart();
  expect(clock.now()).toEqual(began);
  expect((await failureOf(run)).code).toBe("app.stopping");
  await expect.poll(async () => (await app.runs.list()).items).toMatchObject([{ status: "finished" }]);
});

testWith(KitApplication, { undoWait: seconds(1) })("takes `undoWait`", async ({ app, clock, mockOf }) => {
  mockOf(HoldAction).execute.mockImplementation(never);
  const run = failureOf(app.execute(CountStart, { count: 1 }, { thread: "t" }));
  await settled();
  await app.cancel("t");
  await clock.advance(seconds(1));
  const error = await run;
  expect(() => expect(error).toHaveCompensated([HoldAction])).toThrow("hold-action is unknown");
});

test("toHavePausedAt finds an agent, a tool or a pause", async ({ app, mockLlm }) => {
  mockLlm(OrderAgent).thenReturn([callTool(OrderTool, { count: 2 }), callTool(HowManyPause, { count: 3 })]);
  const result = await app.execute(TextStart, { text: "Two" });
  expect(result).toHavePausedAt(OrderTool);
  expect(result).toHavePausedAt(OrderAgent, { count: 2 });
  expect(result).toHavePausedAt(HowManyPause, { count: 3 });
  expect(result).not.toHavePausedAt(WorkAction);
  expect(() => expect(result).toHavePausedAt(OrderTool, { count: 3 })).toThrow("its arguments differ");
  expect(() => expect(result).toFinishWith(TextFinish)).toThrow("it paused at order-tool of order-agent");
  const finished = await app.execute(CountStart, { count: 1 });
  expect(() => expect(finished).toHavePausedAt(OrderTool)).toThrow("it finished at count-workflow-finish");
});

test("toHaveCompensated counts the undos that are done", async ({ app, mockOf }) => {
  expect(await app.execute(CountStart, { count: 1 })).toHaveCompensated([]);
  mockOf(WorkAction).execute.mockRejectedValue(new Error("No"));
  expect(await failureOf(app.execute(CountStart, { count: 1 }))).toHaveCompensated([HoldAction]);
  mockOf(FreeAction).execute.mockRejectedValue(new Error("No"));
  const error = await failureOf(app.execute(CountStart, { count: 1 }));
  expect(() => expect(error).toHaveCompensated([HoldAction])).toThrow("undid nothing; hold-action is failed");
});

test("scripts a reply interpreter", async ({ app, mockLlm, mockOf }) => {
  expect(() => mockLlm(ClerkInterpreter).thenReturn(replyWith("yes"))).toThrow('replyWith("unclear")');
  mockLlm(ClerkInterpreter).thenReturn(replyWith("unclear"), replyWith(false), replyWith(true));
  await order(app, mockLlm);
  expect((await failureOf(app.resume("t", { reply: "Hm" }))).code).toBe("pause.uninterpretable-reply");
  await app.resume("t", { reply: "No" });
  expect(mockOf(OrderTool).run).not.toHaveBeenCalled();
  await order(app, mockLlm);
  await app.resume("t", { reply: "Yes" });
  expect(mockOf(OrderTool).run).toHaveBeenCalledOnce();
});

class PlainChannel {
  send() {
    return ChannelOutcome.decided({ approved: true });
  }
}

describe("override", () => {
  for (const [name, replacement, calls] of [
    ["a role", override(Clerk, AutoApproveChannel), 1],
    ["a channel", override(ClerkChannel, AutoRejectChannel), 0],
    ["a role, by a plain class", override(Clerk, PlainChannel), 1],
  ] as const) {
    testWith(KitApplication, { overrides: [replacement] })(name, async ({ app, mockLlm, mockOf }) => {
      expect(await order(app, mockLlm)).toFinishWith(TextFinish);
      expect(mockOf(OrderTool).run).toHaveBeenCalledTimes(calls);
    });
  }
});

it("refuses a store that is not a function", () => {
  expect(() => testWith(KitApplication, { store: provideSqlite({ path: "x.db" }) })).toThrow(
    "must be a function",
  );
});

it("gives a tool on its own the subclasses of the contexts", async () => {
  const { run, mockOf } = await testTool(OrderTool);
  expect(await run({ count: 1 })).toEqual({ text: "default,free,en,1" });
  const given = { tenant: { tenantId: "acme", plan: "pro", weight: 2 }, execution: { locale: "fr" } };
  expect(await run({ count: 1 }, given)).toEqual({ text: "acme,pro,fr,2" });
  await expect(run({ count: 1 }, { execution: { locale: 1 } })).rejects.toMatchObject({
    code: "dto.invalid",
  });
  expect(() => mockOf(OrderTool).tenant.plan).toThrow("outside a call");
});

it("builds a context with a tenant and a subclass's fields", () => {
  expect(testExecutionContext().tenant).toMatchObject({ tenantId: "default", weight: 1 });
  const parent = testExecutionContext(KitExecution, { tenant: "acme" });
  expect(parent).toMatchObject({ locale: "en", tenant: { tenantId: "acme" } });
  expect(testExecutionContext({ parent }).tenant).toBe(parent.tenant);
});
