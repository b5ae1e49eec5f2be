import {
  type ActionContext,
  Agent,
  catchError,
  chain,
  from,
  start,
  Workflow,
  WorkflowAction,
  WorkflowPause,
  WorkflowSettings,
} from "agboss";
import { listOf, WorkflowStartTextDto } from "agboss/dto";
import { callTool, rawReply, replyWith } from "agboss/testing";
import { seconds, usd } from "agboss/units";
import { describe, expect } from "vitest";
import { contextOf, embeddedOnly, giving, passUnseen, settled, testWith } from "../engines/engine.js";
import { Bid, Offer, Price, PriceDto, Report, scopeOf, TaskDto, TaskStart } from "../flows/components.js";
import { begin, forbidWarnings, Stage, Staged } from "../flows/stage.js";
import {
  AmountDto,
  Charge,
  ConsentDto,
  Done,
  Go,
  go,
  Mail,
  Pay,
  play,
  Refund,
  Ship,
  Sorry,
  Ticket,
  Words,
} from "./components.js";

forbidWarnings();

/** Retries on a new stage. */
async function again(app, { executionId }, options = {}) {
  const stage = new Stage();
  const ended = app.retry(executionId, { ...giving(stage), ...options }).catch((error) => error);
  await settled();
  return { stage, ended };
}

interface Credit {
  left: number;
  readonly served: number[];
}

@WorkflowAction({ name: "translate" })
export class Translate {
  async execute(_state: unknown, ctx: ActionContext<Credit>) {
    const { itemIndex } = ctx;
    const credit = contextOf(ctx) as Credit;
    if (credit.left-- <= 0) throw new Error("out of credit");
    credit.served.push(itemIndex as number);
    return `#${itemIndex}`;
  }
}
@Workflow({
  name: "batch",
  version: "1",
  flow: [from(Go).batchParallel(Translate, Words, { concurrencyLimit: 8 }), from(Translate).next(Done)],
})
export class Batch {}
@Workflow({
  name: "wide-batch",
  version: "1",
  flow: [from(Go).batchParallel(Translate, Words), from(Translate).next(Done)],
})
export class WideBatch {}

for (const root of [Batch, WideBatch]) {
  testWith(root)(
    `${root.name} goes on from item 4,900 of 5,000, retry after retry and after a restart`,
    embeddedOnly("On Temporal, 5,000 steps take minutes, and their order is not fixed."),
    async ({ app, restart }) => {
      const credit = { left: 4900, served: [] };
      const options = giving(credit);
      const text = Array.from({ length: 5000 }, () => "word").join(" ");
      const { executionId, code } = await app.execute(Go, { text }, options).catch((error) => error);
      expect([code, credit.served.length]).toEqual(["step.action", 4900]);

      for (credit.left of [0, 50])
        await expect(app.retry(executionId, options)).rejects.toThrow("out of credit");
      await restart();
      credit.left = 50;
      expect(await app.retry(executionId, options)).toMatchObject({ executionId, output: { text: "#4999" } });
      expect(credit.served).toEqual([...Array(5000).keys()]);
    },
  );
}

@Workflow({
  name: "fork",
  version: "1",
  flow: [from(Go).nextParallel(Ship, Mail, Ticket), from(Ship, Mail, Ticket).join(Done)],
})
export class Fork {}

testWith(Fork)("a retry runs the failed branch and the aborted one, under their keys", async ({ app }) => {
  const first = await go(app);
  await play(first.stage, "mail");
  await first.stage.fail("ship");
  const { stage, ended } = await again(app, await first.ended);
  expect(stage.started).toEqual(["ship", "ticket"]);
  expect(stage.call("ship").ctx.idempotencyKey).toBe(first.stage.call("ship").ctx.idempotencyKey);
  await play(stage, "ship", "ticket");
  expect(await ended).toFollowPath([Go, Ship, Mail, Ticket, Done]);
});

@Workflow({
  name: "bids-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toParallelActions(Price, Bid, Offer, { maxConcurrency: 1 })
      .joinQuorum({ min: 2, deadline: seconds(10) })
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class Bids {}

describe("a retry of a missed quorum", () => {
  const test = testWith(Bids);

  test("asks the failed branches again, and keeps an answer that came after one of them", async ({ app }) => {
    const first = await begin(app, TaskStart, { task: "x" });
    await first.stage.fail("price-action");
    await first.stage.answer("bid-action", { cents: 2 });
    await first.stage.fail("offer-action");
    expect((await first.ended).code).toBe("step.quorum");

    const second = await again(app, await first.ended);
    await second.stage.fail("price-action");
    await second.stage.fail("offer-action");
    const { stage, ended } = await again(app, await second.ended);
    await stage.answer("price-action", { cents: 1 });
    expect(scopeOf(await ended)).toEqual({ prices: [{ cents: 1 }, { cents: 2 }], failures: [] });
    expect([...second.stage.started, ...stage.started]).toEqual([
      "price-action",
      "offer-action",
      "price-action",
    ]);
  });

  test("gives it the whole deadline anew", async ({ app, clock }) => {
    const first = await begin(app, TaskStart, { task: "x" });
    await first.stage.answer("price-action", { cents: 1 });
    await clock.advance(seconds(60));
    const { stage, ended } = await again(app, await first.ended);
    await clock.advance(seconds(9));
    await stage.answer("bid-action", { cents: 2 });
    expect(scopeOf(await ended).prices).toHaveLength(2);
  });
});

@WorkflowPause({ name: "hurry", input: WorkflowStartTextDto, output: ConsentDto, expiresAfter: seconds(5) })
export class Hurry {}
@Workflow({ name: "hurried", version: "1", flow: [chain(Go, Ship, Hurry, Done)] })
export class Hurried {}

testWith(Hurried)("a retry of an expired pause asks again", async ({ app, clock }) => {
  const first = await go(app);
  await play(first.stage, "ship");
  const paused = await first.ended;
  await passUnseen(clock, seconds(5));
  expect(await app.recover()).toMatchObject([{ status: "failed" }]);

  const { pause } = await app.retry(paused.executionId);
  expect(pause?.pauseId).not.toBe(paused.pause.pauseId);
  expect(pause?.expiresAt).toBe("2030-01-01T00:00:10.000Z");
  expect((await app.resume("t", { answer: { by: "me" } })).status).toBe("finished");
});

@Agent({
  name: "clerk",
  model: "test/chat",
  prompt: "Bill.",
  tools: [Charge],
  output: AmountDto,
  maxToolCalls: 1,
  maxModelCalls: 4,
})
export class Clerk {}
@Agent({
  name: "clerk",
  model: "test/chat",
  prompt: "Bill.",
  tools: [Charge],
  output: AmountDto,
  maxToolCalls: 2,
  maxModelCalls: 5,
})
export class FreerClerk {}
@Agent({
  name: "clerk",
  model: "test/chat",
  prompt: "Bill.",
  tools: [Charge],
  output: AmountDto,
  maxModelCalls: 2,
})
export class HastyClerk {}

@Workflow({ name: "desk", version: "0", flow: [chain(Go, HastyClerk, Done)] })
export class HastyDesk {}
@Workflow({ name: "desk", version: "1", flow: [chain(Go, Clerk, Done)] })
export class Desk {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { cost: usd(1) } })
      .build();
  }
}
@Workflow({ name: "desk", version: "2", flow: [chain(Go, FreerClerk, Done)] })
export class FreerDesk {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { cost: usd(2) } })
      .build();
  }
}

describe("a retry of an agent keeps its tool's result, after", () => {
  const test = testWith(Desk);
  const amount = { cents: 5 };
  const [charge, prose, answer] = [callTool(Charge, amount), rawReply({ text: "Five." }), replyWith(amount)];
  const failed = async (app) => {
    const { stage, ended } = await go(app);
    await stage.answer("clerk@1.0", amount);
    return ended;
  };

  test("invalid answers", async ({ app, mockLlm }) => {
    mockLlm(Clerk).thenReturn(charge, prose, prose, prose, answer);
    const error = await failed(app);
    expect(error.message).toContain("no valid answer");
    expect(await app.retry(error.executionId)).toMatchObject({ status: "finished", spend: { calls: 5 } });
  });

  test("a cost limit, which counts what was spent, and has been raised", async ({
    app,
    mockLlm,
    restart,
  }) => {
    mockLlm(Clerk).thenReturn(charge.costing(usd(1)));
    const { executionId } = await failed(app);
    await expect(app.retry(executionId)).rejects.toMatchObject({ code: "limit.budget" });
    await restart(FreerDesk);
    mockLlm(FreerClerk).thenReturn(answer.costing(usd(0.5)));
    expect(await app.retry(executionId)).toMatchObject({ status: "finished", spend: { totalUsd: 1.5 } });
  });

  test("maxToolCalls, which has been raised", async ({ app, mockLlm, restart }) => {
    mockLlm(Clerk).thenReturn(charge, charge);
    const error = await failed(app);
    expect(error.message).toContain("maxToolCalls");
    await restart(FreerDesk);
    mockLlm(FreerClerk).thenReturn(charge, answer);
    const { stage, ended } = await again(app, error);
    await stage.answer("clerk@2.0", amount);
    expect([(await ended).status, stage.started]).toEqual(["finished", ["clerk@2.0"]]);
  });

  test("maxModelCalls, which has been raised", async ({ app, mockLlm, restart }) => {
    await restart(HastyDesk);
    mockLlm(HastyClerk).thenReturn(charge, prose);
    const error = await failed(app);
    expect(error.message).toContain("maxModelCalls");
    await restart(FreerDesk);
    mockLlm(FreerClerk).thenReturn(answer);
    expect(await app.retry(error.executionId)).toMatchObject({ status: "finished", spend: { calls: 3 } });
  });
});

@WorkflowAction({ name: "poll", maxVisits: 1 })
export class Poll extends Staged {}
@WorkflowAction({ name: "poll", maxVisits: 2 })
export class LongerPoll extends Staged {}
@Workflow({
  name: "capped",
  version: "1",
  flow: [from(Go).batchParallel(Ship, Words, { maxItems: 1 }), chain(Ship, Poll, Done)],
})
export class Capped {}
@Workflow({
  name: "capped",
  version: "2",
  flow: [from(Go).batchParallel(Ship, Words, { maxItems: 2 }), chain(Ship, LongerPoll, Done)],
})
export class Roomier {}

testWith(Capped)("a retry takes a raised maxItems", async ({ app, restart }) => {
  const error = await (await go(app)).ended;
  await expect(app.retry(error.executionId)).rejects.toMatchObject({ code: "launch.too-many-items" });
  await restart(Roomier);
  const { stage, ended } = await again(app, error);
  await play(stage, "ship:0", "ship:1", "poll");
  expect((await ended).status).toBe("finished");
});

@Workflow({ name: "polling", version: "1", flow: [chain(Go, Poll, Ship, Poll), catchError(Ship).next(Done)] })
export class Polling {}
@Workflow({
  name: "polling",
  version: "2",
  flow: [chain(Go, LongerPoll, Ship, LongerPoll), catchError(Ship).next(Done)],
})
export class LongerPolling {}

testWith(Polling)("a retry takes a raised maxVisits", async ({ app, restart }) => {
  const first = await go(app);
  await play(first.stage, "poll", "ship");
  expect((await first.ended).code).toBe("limit.visits");
  await restart(LongerPolling);
  expect((await again(app, await first.ended)).stage.started).toEqual(["poll#2"]);
});

const detour = [chain(Go, Ship, Done), catchError(Ship).next(Sorry), from(Sorry).next(Done)] as const;
@Workflow({ name: "short", version: "1", maxSteps: 1, flow: [...detour] })
export class Short {}
@Workflow({ name: "short", version: "2", maxSteps: 2, flow: [...detour] })
export class Longer {}

testWith(Short)("a retry keeps the step limit that the run began with", async ({ app, restart }) => {
  const first = await go(app);
  await first.stage.fail("ship");
  await restart(Longer);
  await expect(app.retry((await first.ended).executionId)).rejects.toMatchObject({ code: "limit.steps" });
});

@Workflow({
  name: "sale",
  version: "1",
  flow: [
    chain(Go, Mail, Pay, Ship, Ticket, Done),
    catchError(Ship).compensateWith(Refund),
    chain(Refund, Sorry, Done),
  ],
})
export class Sale {}

describe("retry", () => {
  const test = testWith(Sale);
  const failed = async (app, options = {}) => {
    const { stage, ended } = await go(app, options);
    await stage.fail("mail");
    return (await ended).executionId;
  };
  const refusal = (app, executionId, options = {}) =>
    app.retry(executionId, options).catch(({ code }) => code);

  test("refuses a run that was undone", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "mail", "pay", "ship");
    await stage.fail("ticket");
    await play(stage, "pay:compensation");
    expect(await refusal(app, (await ended).executionId)).toBe("run.undone");
  });

  test("takes a side path that failed after its undo, and does not undo again", async ({ app }) => {
    const first = await go(app);
    await play(first.stage, "mail", "pay");
    await first.stage.fail("ship");
    await play(first.stage, "refund");
    await first.stage.fail("sorry");
    const { stage, ended } = await again(app, await first.ended);
    await play(stage, "sorry");
    expect(await ended).toMatchObject({ status: "finished", compensations: [{ key: "pay" }] });
    expect(stage.started).toEqual(["sorry"]);
  });

  test("refuses a run that is running or cancelled", async ({ app }) => {
    const { stage, ended } = await go(app);
    const { runId } = stage.call("mail").ctx.run;
    expect(await refusal(app, runId)).toBe("run.not-failed");
    await app.cancel("t");
    await ended;
    expect(await refusal(app, runId)).toBe("run.not-failed");
  });

  test("refuses another owner, another tenant and an unknown id", async ({ app }) => {
    const executionId = await failed(app, { owner: "u1" });
    await expect(app.retry(executionId, { owner: "u2" })).rejects.toMatchObject({ name: "ThreadOwnerError" });
    await expect(app.retry(executionId)).rejects.toMatchObject({ name: "ThreadOwnerError" });
    expect(await refusal(app, executionId, { owner: "u1", tenant: "other" })).toBe("run.unknown");
    expect(await refusal(app, "nothing")).toBe("run.unknown");
  });

  test("refuses while the thread has another run, and works once that has ended", async ({ app }) => {
    const executionId = await failed(app);
    const other = await go(app);
    expect(await refusal(app, executionId)).toBe("run.thread-busy");
    await other.stage.fail("mail");
    expect((await again(app, { executionId })).stage.started).toEqual(["mail"]);
  });

  test("runs once when it is called twice together, and can be cancelled", async ({ app }) => {
    const executionId = await failed(app);
    const controller = new AbortController();
    const both = await Promise.all(
      [1, 2].map(() => again(app, { executionId }, { signal: controller.signal })),
    );
    controller.abort();
    expect(both.flatMap(({ stage }) => stage.started)).toEqual(["mail"]);
    expect(await Promise.all(both.map(({ ended }) => ended))).toMatchObject([
      { code: "workflow.cancelled" },
      { code: "run.not-failed" },
    ]);
  });
});
