import {
  Action,
  catchError,
  chain,
  from,
  RetryPolicy,
  StepTimeoutError,
  Workflow,
  WorkflowAction,
} from "agboss";
import { seconds } from "agboss/units";
import { describe, expect } from "vitest";
import { cancel, settled, testWith } from "../engines/engine.js";
import { forbidWarnings, Staged } from "../flows/stage.js";
import { AmountDto, Consent, Done, Go, go, play, Refund, Sorry, undone } from "./components.js";

forbidWarnings();

export class Flaky extends Error {}

@WorkflowAction({
  name: "fetch",
  timeout: seconds(5),
  retry: RetryPolicy.exponential({
    maxAttempts: 3,
    initialDelay: seconds(1),
    maxDelay: seconds(60),
    jitter: false,
    retryOn: [Flaky, StepTimeoutError],
  }),
})
export class Fetch extends Staged {}
@Workflow({ name: "fetching", version: "1", flow: [chain(Go, Fetch, Done)] })
export class Fetching {}

async function failLatest(stage, error) {
  stage.calls.at(-1).reject(error);
  await settled();
}

describe("retry", () => {
  const test = testWith(Fetching);

  test("waits longer each time, keeps the key, and gives up with the last error", async ({ app, clock }) => {
    const { stage, ended } = await go(app);
    await failLatest(stage, new Flaky("one"));
    await clock.advance(seconds(1));
    await failLatest(stage, new Error("two", { cause: new Flaky() }));
    await clock.advance(seconds(1));
    expect(stage.started).toHaveLength(2);
    await clock.advance(seconds(1));
    await failLatest(stage, new Flaky("three"));
    expect(await ended).toMatchObject({ code: "step.action", cause: { message: "three" } });
    expect(stage.started).toEqual(["fetch", "fetch", "fetch"]);
  });

  test("leaves an error that is not listed alone", async ({ app }) => {
    const { stage, ended } = await go(app);
    await stage.fail("fetch");
    expect((await ended).code).toBe("step.action");
  });

  test("follows a timeout with a new signal, and ignores the overdue try", async ({ app, clock }) => {
    const { stage, ended } = await go(app);
    await clock.advance(seconds(6));
    expect(stage.calls.map(({ ctx }) => ctx.run.signal.aborted)).toEqual([true, false]);
    await stage.answer("fetch", "stale");
    stage.calls[1].resolve("fresh");
    expect((await ended).output).toEqual({ text: "fresh" });
  });

  for (const when of ["a try", "the wait"]) {
    test(`stops at a cancel during ${when}`, async ({ app, clock }) => {
      const { stage, ended } = await go(app);
      if (when === "the wait") await failLatest(stage, new Flaky());
      await cancel(app);
      await failLatest(stage, new Flaky());
      await clock.advance(seconds(60));
      expect((await ended).code).toBe("workflow.cancelled");
      expect(stage.started).toHaveLength(1);
    });
  }
});

@Action({
  name: "void",
  input: { amount: AmountDto },
  retry: RetryPolicy.fixed({ maxAttempts: 2, delay: seconds(1) }),
})
export class Void extends Staged {}
@Action({ name: "bill", output: AmountDto, timeout: seconds(5), compensateWith: Void })
export class Bill extends Staged {}
@Workflow({
  name: "billing",
  version: "1",
  flow: [chain(Go, Bill, Done), catchError(Bill, StepTimeoutError).next(Sorry), from(Sorry).next(Done)],
})
export class Billing {}

describe("an action with an undo that times out", () => {
  const test = testWith(Billing);

  test("is undone with what it returns late, by an undo that has its own retries", async ({ app, clock }) => {
    const { stage, ended } = await go(app);
    await clock.advance(seconds(5));
    await stage.answer("bill", { cents: 9 });
    await stage.fail("bill:compensation");
    await clock.advance(seconds(1));
    expect(stage.calls[2].input).toMatchObject({ amount: { value: { cents: 9 } } });
    stage.calls[2].resolve(undefined);
    await play(stage, "sorry");
    expect(undone(await ended)).toEqual(["bill done"]);
  });

  test("owes nothing if it then throws", async ({ app, clock }) => {
    const { stage, ended } = await go(app);
    await clock.advance(seconds(5));
    await stage.fail("bill");
    await play(stage, "sorry");
    expect(undone(await ended)).toEqual([]);
  });

  test("is unknown if it never returns", async ({ app, clock }) => {
    const { stage, ended } = await go(app);
    await clock.advance(seconds(15));
    await play(stage, "sorry");
    expect(undone(await ended)).toEqual(["bill unknown"]);
  });

  test("is undone if it returns after a cancel as well", async ({ app, clock }) => {
    const { stage, ended } = await go(app);
    await clock.advance(seconds(5));
    await cancel(app);
    await stage.answer("bill", { cents: 9 });
    await play(stage, "bill:compensation");
    expect((await ended).code).toBe("workflow.cancelled");
    expect(undone(await ended)).toEqual(["bill done"]);
  });
});

@Action({ name: "levy", output: AmountDto, compensateWith: Refund })
export class Levy extends Staged {}
@Workflow({
  name: "levying",
  version: "1",
  flow: [chain(Go, Levy, Done), catchError(Levy).next(Consent), from(Consent).next(Done)],
})
export class Levying {}

describe("an action whose result does not fit its DTO", () => {
  testWith(Levying)("is undone, since it has acted", async ({ app }) => {
    const { stage, ended } = await go(app);
    await stage.answer("levy", { cents: "9" });
    expect(stage.started).toEqual(["levy", "levy:compensation"]);
    await play(stage, "levy:compensation");
    await ended;
    expect(undone(await app.resume("t", { answer: { by: "me" } }))).toEqual(["levy done"]);
  });

  for (const after of [0, 5]) {
    testWith(Billing)(
      `is unknown if its undo reads that result, given after ${after} s`,
      async ({ app, clock }) => {
        const { stage, ended } = await go(app);
        await clock.advance(seconds(after));
        await stage.answer("bill", { cents: "9" });
        if (after > 0) await play(stage, "sorry");
        expect(undone(await ended)).toEqual(["bill unknown"]);
      },
    );
  }
});
