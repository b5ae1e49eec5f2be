import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  Agent,
  Clock,
  ExecutionContext,
  Injectable,
  InjectionToken,
  provide,
  route,
  Router,
  start,
  toFinish,
  Tool,
  Workflow,
} from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import {
  callTool,
  override,
  replyWith,
  routeTo,
  testExecutionContext,
  testRunContext,
  testTool,
  testWith,
} from "agboss/testing";
import { hours, seconds } from "agboss/units";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  CountDto,
  CountFinish,
  FailureFinish,
  failureOf,
  never,
  TextFinish,
  TextStart,
  WorkAction,
} from "../runtime/components.js";
import { REPOSITORY, tempProject } from "../support/project.js";

export const BONUS = new InjectionToken<number>("BONUS");

export abstract class Stock {
  abstract count(): number;
}

@Injectable({ deps: [BONUS] })
export class RealStock extends Stock {
  constructor(readonly bonus: number) {
    super();
  }
  override count() {
    return 10 + this.bonus;
  }
}

@Injectable({ deps: [Stock, ExecutionContext, Clock] })
export class Warehouse {
  constructor(
    readonly stock: Stock,
    readonly context: ExecutionContext,
    readonly clock: Clock,
  ) {}
  count() {
    return this.stock.count();
  }
  onDestroy(): unknown {
    return undefined;
  }
}

@Tool({ name: "stock-tool", description: "Counts", input: CountDto, output: CountDto, deps: [Warehouse] })
export class StockTool {
  constructor(readonly warehouse: Warehouse) {}
  async run({ count }: CountDto, _ctx) {
    return { count: count + this.warehouse.count() };
  }
}

@Agent({
  name: "stock-agent",
  description: "Knows the stock",
  model: "m",
  prompt: "Count.",
  tools: [StockTool],
})
export class StockAgent {}

@Agent({ name: "other-agent", description: "Knows the rest", model: "m", prompt: "Talk." })
export class OtherAgent {}

@Agent({ name: "outside-agent", model: "m", prompt: "Count.", output: CountDto })
export class OutsideAgent {}

@Router({ name: "kit-router", model: "m", prompt: "Sort.", routes: [StockAgent, OtherAgent] })
export class KitRouter {}

@Workflow({
  name: "kit-workflow",
  version: "1.0.0",
  flow: [
    start(TextStart)
      .returns(WorkflowStartTextDto)
      .toRouter(KitRouter)
      .onError(Error, toFinish(FailureFinish))
      .chooseOne(route(StockAgent).toFinish(TextFinish), route(OtherAgent).toFinish(TextFinish)),
  ],
  providers: [RealStock, Warehouse, provide(BONUS, 1)],
})
export class KitWorkflow {}

const test = testWith(KitWorkflow);
const ask = (app) => app.execute(TextStart, { text: "How many?" });

/** Runs the workflow, and answers with what the tool told the model. */
function askStock(app, mockLlm) {
  mockLlm(KitRouter).thenReturn(routeTo(StockAgent));
  mockLlm(StockAgent).thenReturn(callTool(StockTool, { count: 0 }), async ({ messages }) =>
    replyWith(messages.at(-1).text),
  );
  return ask(app);
}

describe("a mistake that the flow swallows still fails the test", () => {
  const mistakes = [
    ["no script", () => undefined, /The router KitRouter has no script/],
    ["a function's bad reply", (mock) => mock.always(() => replyWith("a")), /KitRouter is a router/],
    ["a failed expectation", (mock) => mock.always(() => expect(1).toBe(2)), /expected 1 to be 2/],
    [
      "a script used up",
      (mock, app) => (mock.thenReturn(routeTo(OtherAgent)), ask(app)),
      /used up its script of 1, at call 2/,
    ],
  ] as const;
  const reported: unknown[] = [];

  for (const [name, arrange] of mistakes) {
    test.fails(name, async ({ app, mockLlm, task, onTestFinished }) => {
      onTestFinished(() => void reported.push(task.result?.errors?.map(({ message }) => message)));
      mockLlm(OtherAgent).always(replyWith("Hi"));
      await arrange(mockLlm(KitRouter), app);
      expect(await ask(app)).toFinishWith(FailureFinish);
    });
  }

  test.afterAll(() => {
    expect(reported).toEqual(mistakes.map(([, , message]) => [expect.stringMatching(message)]));
  });
});

test("a script that cannot fit is refused where it is written", ({ mockLlm, mockOf }) => {
  const scripting = (caller, reply) => () => mockLlm(caller).thenReturn(reply);
  expect(scripting(KitRouter, routeTo(TextFinish))).toThrow("Its routes are other-agent, stock-agent.");
  expect(scripting(StockAgent, routeTo(OtherAgent))).toThrow("StockAgent is an agent, so it takes replyWith");
  expect(scripting(StockAgent, replyWith({ count: 1 }))).toThrow("so it answers text");
  expect(scripting(StockAgent, "text")).toThrow("must come from replyWith");
  expect(scripting(OtherAgent, callTool(StockTool))).toThrow("StockTool is not in the `tools` of OtherAgent");
  expect(() => mockLlm(OutsideAgent)).toThrow("OutsideAgent is in none of this app's workflows");
  expect(() => mockLlm(StockTool)).toThrow("StockTool is none of those");
  expect(() => mockOf(StockAgent)).toThrow("no instance of StockAgent");
});

test("the matchers pass, negate, and say what differs", async ({ app, mockLlm }) => {
  const result = await askStock(app, mockLlm);
  const path = [TextStart, "kit-router", StockAgent, TextFinish];
  expect(result).toFollowPath(path);
  expect(result).not.toFollowPath(path.slice(1));
  expect(result).toFinishWith(TextFinish, { text: expect.stringContaining("11") });
  expect(result).not.toFinishWith(CountFinish);
  expect(mockLlm(StockAgent)).toHaveCalledTools([StockTool]);

  expect(() => expect(result).toFollowPath([TextStart])).toThrow(
    "but it followed text-workflow-start → kit-router",
  );
  expect(() => expect(result).not.toFollowPath(path)).toThrow("expected the run not to follow");
  expect(() => expect(result).toFinishWith(TextFinish, { text: "" })).toThrow("its output differs");
  expect(() => expect(mockLlm(StockAgent)).toHaveCalledTools([])).toThrow(
    "no tools, but it called stock-tool",
  );
  expect(() => expect(Promise.resolve(result)).not.toFinishWith(TextFinish)).toThrow("Await the run first");
});

test("mockOf finds a contract's instance, and has seen the calls before it", async ({
  app,
  mockLlm,
  mockOf,
}) => {
  await askStock(app, mockLlm);
  expect(mockOf(Stock)).toBe(mockOf(RealStock));
  expect(mockOf(Stock).count).toHaveReturnedWith(11);
  mockOf(Stock).count.mockReturnValue(3);
  expect((await askStock(app, mockLlm)).output.text).toBe('{"count":3}');
});

class PlainFake {
  count() {
    return 5;
  }
}

class InheritingFake extends RealStock {
  override count() {
    return this.bonus;
  }
}

@Injectable({ deps: [BONUS] })
export class InjectedFake {
  constructor(readonly bonus: number) {}
  count() {
    return 100 + this.bonus;
  }
}

describe("override", () => {
  for (const [name, overrides, count] of [
    ["a token", [override(BONUS, 7)], 17],
    ["a contract, by a plain class", [override(Stock, PlainFake)], 5],
    ["an implementation", [override(RealStock, PlainFake)], 5],
    ["a service, by a subclass that inherits its deps", [override(RealStock, InheritingFake)], 1],
    ["a contract, by a class with deps", [override(Stock, InjectedFake), override(BONUS, 2)], 102],
  ] as const) {
    testWith(KitWorkflow, { overrides })(`replaces ${name}`, async ({ app, mockLlm, mockOf }) => {
      expect((await askStock(app, mockLlm)).output.text).toBe(`{"count":${count}}`);
      expect(mockOf(Stock).count).toHaveBeenCalledOnce();
    });
  }

  it("refuses what it could not honour", () => {
    expect(() => override(WorkAction, class {})).toThrow("Use mockOf");
    expect(() => override(Stock, new PlainFake() as never)).toThrow("takes a class");
    expect(() => testWith(KitWorkflow, { overrides: [PlainFake as never] })).toThrow(
      "a list of override(…) calls",
    );
  });
});

describe("the clock", () => {
  test("is the app's, and fires timers in order at their own time", async ({ clock, mockOf }) => {
    expect(mockOf(Warehouse).clock).toBe(clock);
    const fired: string[] = [];
    const note = () => fired.push(clock.now().toISOString().slice(11, 19));
    clock.schedule(seconds(3), note);
    clock.schedule(seconds(1), () => (note(), clock.schedule(seconds(1), note)));
    clock.schedule(seconds(2), note)();
    clock.set("2031-05-01T10:00:00Z");
    await clock.advance(hours(1));
    expect(fired).toEqual(["10:00:01", "10:00:02", "10:00:03"]);
    expect(clock.now()).toEqual(new Date("2031-05-01T11:00:00Z"));
  });

  test("does not keep the app from closing after the test", ({ app, clock, mockLlm, mockOf }) => {
    const { onDestroy } = mockOf(Warehouse);
    onDestroy.mockImplementation(() => new Promise<void>((resolve) => clock.schedule(hours(1), resolve)));
    mockLlm(KitRouter).always(never);
    const run = ask(app);
    onTestFinished(async () => {
      expect((await failureOf(run)).code).toBe("app.stopping");
      expect(onDestroy).toHaveResolved();
    });
  });
});

describe("testTool", () => {
  const overrides = [override(Stock, PlainFake)];

  it("creates the services that it needs, and validates both ways", async () => {
    await expect(testTool(StockTool, { overrides }).run({ count: 1 })).resolves.toEqual({ count: 6 });
    const { run, mockOf, close } = await testTool(StockTool, { overrides });
    await expect(run({ count: -1 })).rejects.toMatchObject({ issues: [{ path: "count" }] });
    mockOf(Warehouse).count.mockReturnValue(0.5);
    await expect(run({ count: 1 })).rejects.toMatchObject({ code: "dto.invalid" });
    await close();
    expect(mockOf(Warehouse).onDestroy).toHaveBeenCalledOnce();
  });

  it("gives each call the frame of a tool call", async () => {
    const { run, mockOf } = await testTool(StockTool, { overrides });
    const { context } = mockOf(Warehouse);
    const seen: unknown[][] = [];
    mockOf(StockTool).run.mockImplementation(async (input, ctx) => {
      await Promise.resolve();
      seen.push([context.ownerId, context.step.component.type, context.step.callId === ctx.callId]);
      return input;
    });
    await Promise.all(["a", "b"].map((owner) => run({ count: 1 }, { run: { owner } })));
    expect(seen).toEqual([
      ["a", StockTool, true],
      ["b", StockTool, true],
    ]);
    expect(() => context.step).toThrow("outside a call");
  });

  it("says what it lacks", async () => {
    await expect(testTool(StockTool).run({ count: 1 })).rejects.toThrow(
      '"Stock" is not registered. Give it in `overrides`.',
    );
    await expect(testTool(StockAgent)).rejects.toThrow("StockAgent is not a @Tool.");
  });
});

it("builds contexts from a few values", () => {
  expect(testRunContext({ owner: "o" })).toMatchObject({
    runId: "test-run",
    owner: "o",
    signal: { aborted: false },
  });
  const parent = testExecutionContext({ ownerId: "o", workflow: { type: KitWorkflow } });
  const context = testExecutionContext({ parent, step: { visitNumber: 2 } });
  expect(context).toBeInstanceOf(ExecutionContext);
  expect(context).toMatchObject({ ownerId: "o", depth: 1, step: { visitNumber: 2, nodeId: "test-action" } });
  expect(context.executionOf(KitWorkflow)).toBe(parent);
});

it("names the install command when Vitest is missing", () => {
  const project = tempProject({});
  rmSync(project.path("node_modules"), { recursive: true });
  cpSync(join(REPOSITORY, "dist"), project.path("dist"), { recursive: true });
  const load = () => execFileSync(process.execPath, [project.path("dist/testing.js")], { stdio: "pipe" });
  expect(load).toThrow("npm install --save-dev vitest");
});
