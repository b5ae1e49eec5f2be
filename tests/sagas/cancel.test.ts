import { catchError, chain, from, NotPausedError, Workflow, WorkflowCancelledError } from "agboss";
import { optional } from "agboss/dto";
import { callTool, rawReply, replyWith } from "agboss/testing";
import { seconds } from "agboss/units";
import { describe, expect } from "vitest";
import { cancel, giving, settled, testWith } from "../engines/engine.js";
import { forbidWarnings } from "../flows/stage.js";
import {
  Book,
  Charge,
  Consent,
  Done,
  Go,
  go,
  Mail,
  Other,
  Pay,
  play,
  reached,
  Refund,
  Ship,
  Sorry,
  Teller,
  Ticket,
  undone,
  Votes,
  Wire,
  Words,
} from "./components.js";

forbidWarnings();
const CANCELLED = { code: "workflow.cancelled" };

@Workflow({ name: "child", version: "1", flow: [chain(Go, Book, Ship, Done)] })
export class Child {}
@Workflow({ name: "parent", version: "1", flow: [chain(Go, Pay, Child, Done)] })
export class Parent {}

describe("a cancel that nothing catches", () => {
  const test = testWith(Parent);

  test("reaches a nested step, does not wait for one without an undo, and undoes both workflows", async ({
    app,
  }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay", "child/book");
    await cancel(app);
    expect(stage.call("child/ship").ctx.run.signal.reason).toBeInstanceOf(WorkflowCancelledError);
    await play(stage, "child/book:compensation", "pay:compensation");

    const error = await ended;
    expect(error).toBeInstanceOf(WorkflowCancelledError);
    expect(await app.runs.get(error.executionId)).toMatchObject({ status: "cancelled" });
  });

  test("never aborts an undo, however often it comes", async ({ app }) => {
    const controller = new AbortController();
    const { stage, ended } = await go(app, { signal: controller.signal });
    await play(stage, "pay", "child/book");
    await Promise.all([app.cancel("t"), app.cancel("t")]);
    controller.abort();
    await play(stage, "child/book:compensation");
    await cancel(app);
    await play(stage, "pay:compensation");
    expect(stage.aborted).toEqual(["child/ship"]);
    expect(undone(await ended)).toEqual(["child/book done", "pay done"]);
  });

  test("owes nothing for an action that stops when told to", async ({ app }) => {
    const { stage, ended } = await go(app);
    await cancel(app);
    await stage.fail("pay");
    expect(await ended).toMatchObject({ ...CANCELLED, compensations: [] });
  });
});

@Workflow({
  name: "catching",
  version: "1",
  flow: [chain(Go, Pay, Done), catchError(Pay, WorkflowCancelledError).next(Sorry), from(Sorry).next(Done)],
})
export class Catching {}
@Workflow({
  name: "refunding",
  version: "1",
  flow: [chain(Go, Pay, Ship, Done), catchError(Ship).compensateWith(Refund), chain(Refund, Book, Done)],
})
export class Refunding {}

describe("a cancel that the flow catches", () => {
  testWith(Catching)("has an action that returns late undone, though the run finishes", async ({ app }) => {
    const { stage, ended } = await go(app);
    await cancel(app);
    await play(stage, "pay", "pay:compensation", "sorry");
    expect((await ended).status).toBe("finished");
    expect(undone(await ended)).toEqual(["pay done"]);
  });

  testWith(Catching)("goes on without an action that never returns", async ({ app, clock }) => {
    const { stage, ended } = await go(app);
    await cancel(app);
    await clock.advance(seconds(9));
    expect(stage.started).toEqual(["pay"]);
    await clock.advance(seconds(1));
    await play(stage, "sorry");
    expect(undone(await ended)).toEqual(["pay unknown"]);
  });

  testWith(Catching)("can be followed by another, which fails the side path", async ({ app }) => {
    const { stage, ended } = await go(app);
    await cancel(app);
    await stage.fail("pay");
    await cancel(app);
    expect(await ended).toMatchObject(CANCELLED);
    expect(stage.aborted).toEqual(["pay", "sorry"]);
  });
});

testWith(Refunding)(
  "a cancel during an undo waits for it, and the next step never begins",
  async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay");
    await stage.fail("ship");
    await cancel(app);
    await play(stage, "refund");
    expect(await ended).toMatchObject(CANCELLED);
    expect(undone(await ended)).toEqual(["pay done"]);
    expect([stage.started, stage.aborted]).toEqual([["pay", "ship", "refund"], []]);
  },
);

@Workflow({
  name: "skipping",
  version: "1",
  flow: [from(Go).nextParallel(optional(Ship), Pay), from(Ship, Pay).join(Done)],
})
export class Skipping {}
@Workflow({
  name: "voting",
  version: "1",
  flow: [
    from(Go).nextParallel(Ship, Pay),
    from(Ship, Pay).joinQuorum(Votes, { min: 1, max: 2, timeoutSeconds: 5 }).routes(Done),
  ],
})
export class Voting {}

for (const root of [Skipping, Voting]) {
  testWith(root)(`${root.name} does not swallow a cancel`, async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay");
    await cancel(app);
    await play(stage, "pay:compensation");
    expect(await ended).toMatchObject(CANCELLED);
  });
}

@Workflow({
  name: "shipping",
  version: "1",
  flow: [chain(Go, Ship, Done), catchError(Ship, WorkflowCancelledError).next(Sorry), from(Sorry).next(Done)],
})
export class Shipping {}
@Workflow({
  name: "each",
  version: "1",
  flow: [from(Go).batchParallel(Shipping, Words, { concurrencyLimit: 2 }), chain(Shipping, Ticket, Done)],
})
export class Each {}
@Workflow({
  name: "mixed",
  version: "1",
  flow: [from(Go).nextParallel(Shipping, Mail), from(Shipping, Mail).join(Done)],
})
export class Mixed {}
@Workflow({
  name: "giving-back",
  version: "1",
  flow: [chain(Go, Pay, Mail, Done), catchError(Mail).compensateWith(Refund), from(Refund).next(Done)],
})
export class GivingBack {}
@Workflow({
  name: "busy",
  version: "1",
  flow: [
    from(Go).nextParallel(Shipping, GivingBack),
    from(Shipping, GivingBack).join(Ticket),
    from(Ticket).next(Done),
  ],
})
export class Busy {}

describe("a launch whose branches catch a cancel", () => {
  testWith(Each)("goes on if all of them did", async ({ app }) => {
    const { stage, ended } = await go(app);
    await cancel(app);
    await play(stage, "shipping:0/sorry", "shipping:1/sorry", "ticket");
    expect((await ended).status).toBe("finished");
  });

  testWith(Each)("starts no further item, and fails if one was left", async ({ app }) => {
    const { stage, ended } = await go(app, {}, "x y z");
    await cancel(app);
    await play(stage, "shipping:0/sorry", "shipping:1/sorry");
    expect(await ended).toMatchObject(CANCELLED);
    expect(stage.started).toHaveLength(4);
  });

  for (const ending of ["answer", "fail"] as const) {
    testWith(Mixed)(
      `fails with it if one did not, when the other's side path is to ${ending}`,
      async ({ app }) => {
        const { stage, ended } = await go(app);
        await cancel(app);
        await stage[ending]("shipping/sorry");
        expect(await ended).toMatchObject(CANCELLED);
      },
    );
  }

  testWith(Busy)("gives it to each once, when one was in an undo", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "giving-back/pay");
    await stage.fail("giving-back/mail");
    await cancel(app);
    await play(stage, "giving-back/refund");
    expect(stage.aborted).toEqual(["shipping/ship"]);
    await play(stage, "shipping/sorry");
    expect(await ended).toMatchObject(CANCELLED);
  });
});

@Workflow({
  name: "asking",
  version: "1",
  flow: [chain(Go, Pay, Consent, Done), catchError(Consent).next(Sorry), from(Sorry).next(Other)],
})
export class Asking {}

testWith(Asking)(
  "a paused run is dropped past its handlers, and undone before cancel resolves",
  async ({ app, restart }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay");
    const { executionId } = await ended;
    await restart();
    let answer;
    const cancelling = app.cancel("t", giving(stage)).then((given) => (answer = given));
    await reached(stage, "pay:compensation");
    expect(answer).toBeUndefined();
    await play(stage, "pay:compensation");

    expect(await cancelling).toEqual({ cancelled: true });
    expect(stage.started).toEqual(["pay", "pay:compensation"]);
    expect(undone(await app.runs.get(executionId))).toEqual(["pay done"]);
    await expect(app.resume("t", { answer: { by: "me" } })).rejects.toBeInstanceOf(NotPausedError);
    expect((await app.pauses.list()).items).toEqual([]);
  },
);

@Workflow({ name: "till", version: "1", flow: [chain(Go, Teller, Done)] })
export class Till {}
@Workflow({
  name: "careful-till",
  version: "1",
  flow: [
    chain(Go, Teller, Done),
    catchError(Teller, WorkflowCancelledError).compensateWith(Refund),
    from(Refund).next(Done),
  ],
})
export class CarefulTill {}

const amount = { cents: 5 };
const never = () => new Promise<never>(() => undefined);

describe.each([
  { root: Till, undo: "teller:compensation", outcome: CANCELLED },
  { root: CarefulTill, undo: "refund", outcome: { status: "finished" } },
])("an agent that is cancelled, with its undo as $undo,", ({ root, undo, outcome }) => {
  const test = testWith(root);

  test("is undone once after its tools have charged", async ({ app, mockLlm }) => {
    mockLlm(Teller).thenReturn([callTool(Charge, amount), callTool(Charge, amount)], never);
    const { stage, ended } = await go(app);
    await stage.answer("teller@1.0", amount);
    await stage.answer("teller@1.1", amount);
    await cancel(app);
    await play(stage, undo);
    expect(await ended).toMatchObject(outcome);
    expect(undone(await ended)).toEqual(["teller done"]);
    expect(stage.started).toHaveLength(3);
  });

  for (const ending of ["answer", "fail"] as const) {
    test(`waits for a tool in flight to ${ending}, and is then undone`, async ({ app, mockLlm }) => {
      mockLlm(Teller).thenReturn(callTool(Charge, amount));
      const { stage, ended } = await go(app);
      await cancel(app);
      expect([stage.started, stage.aborted]).toEqual([["teller@1.0"], ["teller@1.0"]]);
      await stage[ending]("teller@1.0", amount);
      await play(stage, undo);
      expect(await ended).toMatchObject(outcome);
      expect(undone(await ended)).toEqual(["teller done"]);
    });
  }

  test("is undone though its tool is stuck", async ({ app, mockLlm, clock }) => {
    mockLlm(Teller).thenReturn(callTool(Charge, amount));
    const { stage, ended } = await go(app);
    await cancel(app);
    await clock.advance(seconds(10));
    await play(stage, undo);
    expect(undone(await ended)).toEqual(["teller@1.0 unknown", "teller done"]);
  });
});

describe("an agent owes nothing", () => {
  const test = testWith(Till);

  test("for calls that were invalid, unknown or rejected", async ({ app, mockLlm }) => {
    const broken = rawReply({
      calls: [
        { name: "charge", arguments: "{}" },
        { name: "steal", arguments: "{}" },
      ],
    });
    mockLlm(Teller).thenReturn(broken, callTool(Wire, amount), never);
    const { stage, ended } = await go(app);
    expect((await ended).status).toBe("paused");
    const resumed = app.resume("t", { approved: false }, giving(stage)).catch((error) => error);
    await settled();
    await cancel(app);
    expect(await resumed).toMatchObject({ ...CANCELLED, compensations: [] });
    expect(mockLlm(Teller).requests).toHaveLength(3);
  });

  test("for a call that still awaits approval", async ({ app, mockLlm }) => {
    mockLlm(Teller).thenReturn([callTool(Charge, amount), callTool(Wire, amount)], replyWith("ok"));
    const { stage, ended } = await go(app);
    const { executionId } = await ended;
    await app.cancel("t", giving(stage));
    expect(await app.runs.get(executionId)).toMatchObject({ status: "cancelled", compensations: [] });
    expect(stage.started).toEqual([]);
  });
});
