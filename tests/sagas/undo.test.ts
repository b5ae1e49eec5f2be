import {
  Action,
  Agent,
  BudgetExceededError,
  catchError,
  chain,
  from,
  node,
  start,
  toAction,
  Workflow,
  WorkflowAction,
  WorkflowSettings,
} from "agboss";
import { historyOf, listOf, oneOf, optional, variant } from "agboss/dto";
import { replyWith } from "agboss/testing";
import { seconds, usd } from "agboss/units";
import { describe, expect } from "vitest";
import { giving, testWith } from "../engines/engine.js";
import { PriceDto, Report, StockDto, TaskDto, TaskStart } from "../flows/components.js";
import { begin, forbidWarnings, Staged } from "../flows/stage.js";
import {
  Book,
  Consent,
  Done,
  Go,
  go,
  Hold,
  Mail,
  Other,
  Pay,
  play,
  reached,
  Refund,
  Ship,
  Sorry,
  Ticket,
  undone,
  Votes,
  Words,
} from "./components.js";

forbidWarnings();

@Workflow({ name: "line", version: "1", flow: [chain(Go, Pay, Book, Ship, Done)] })
export class Line {}

describe("a run without handlers", () => {
  const test = testWith(Line);

  test("owes nothing once it finishes", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay", "book", "ship");
    expect(await ended).toMatchObject({ status: "finished", compensations: [] });
    expect(stage.started).toHaveLength(3);
  });

  test("is undone one step at a time, newest first, each reading what its step left", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay", "book");
    await stage.fail("ship");
    expect(stage.started.slice(3)).toEqual(["book:compensation"]);
    await play(stage, "book:compensation", "pay:compensation");

    expect(await ended).toMatchObject({
      node: "ship",
      compensations: [
        { node: "book", key: "book", undo: "unbook", status: "done" },
        { node: "pay", key: "pay", undo: "refund", status: "done" },
      ],
    });
    expect(stage.call("pay:compensation").input.contributions).toEqual([{ node: "pay", text: "pay" }]);
    expect(stage.call("book:compensation").input.contributions).toHaveLength(2);
  });

  test("owes nothing for the action that threw", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay");
    await stage.fail("book");
    await play(stage, "pay:compensation");
    expect(undone(await ended)).toEqual(["pay done"]);
  });

  test("goes on past an undo that fails, and keeps its own error", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay", "book");
    await stage.fail("ship");
    await stage.fail("book:compensation", new Error("hotel offline"));
    await play(stage, "pay:compensation");

    const error = await ended;
    expect(error.node).toBe("ship");
    expect(undone(error)).toEqual(["book failed", "pay done"]);
    expect(error.compensations[0].error).toEqual({
      code: "step.action",
      message: expect.stringContaining("hotel offline"),
    });
    expect((await app.runs.get(error.executionId))?.compensations).toEqual(error.compensations);
  });
});

@Workflow({
  name: "limited",
  version: "1",
  maxSteps: 3,
  flow: [chain(Go, Pay, Book, Ship, Done), catchError(Ship).next(Sorry), from(Sorry).next(Done)],
})
export class Limited {}

testWith(Limited)("a run at its step limit is still undone", async ({ app }) => {
  const { stage, ended } = await go(app);
  await play(stage, "pay", "book");
  await stage.fail("ship");
  await play(stage, "book:compensation", "pay:compensation");
  expect((await ended).code).toBe("limit.steps");
});

@Action({
  name: "unquote-action",
  input: { prices: optional(historyOf(PriceDto, { limit: 5 })), last: oneOf(PriceDto, StockDto) },
})
export class Unquote extends Staged {}
@Action({ name: "quote-action", output: oneOf(PriceDto, StockDto), compensateWith: Unquote, maxVisits: 3 })
export class Quote extends Staged {}

@Workflow({
  name: "loop",
  version: "1",
  flow: [chain(TaskStart, Quote, Ship), from(Ship).next(Quote), catchError(Ship).next(Report)],
})
export class Loop {}

testWith(Loop)("each visit of a loop is undone with its own values", async ({ app }) => {
  const { stage, ended } = await begin(app, TaskStart, { task: "x" });
  await stage.answer("quote-action", variant(PriceDto, { cents: 1 }));
  await play(stage, "ship");
  await stage.answer("quote-action#2", variant(PriceDto, { cents: 2 }));
  await play(stage, "ship#2");
  await stage.answer("quote-action#3", variant(StockDto, { count: 3 }));
  const undos = ["#3", "#2", ""].map((visit) => `quote-action${visit}:compensation`);
  await play(stage, "ship#3", ...undos);

  expect((await ended).code).toBe("limit.visits");
  const both = { current: { value: { cents: 2 } }, previous: [{ value: { cents: 1 } }] };
  expect(undos.map((key) => stage.call(key).input)).toMatchObject([
    { prices: both, last: { variant: StockDto, value: { count: 3 }, producer: Quote } },
    { prices: both, last: { variant: PriceDto, value: { cents: 2 } } },
    { prices: { current: { value: { cents: 1 } }, previous: [] }, last: { value: { cents: 1 } } },
  ]);
});

@Action({ name: "credit-action", input: { price: PriceDto } })
export class Credit extends Staged {}
@Action({ name: "debit-action", input: { task: TaskDto }, output: PriceDto, compensateWith: Credit })
export class Debit extends Staged {}
@Action({ name: "send-action" })
export class Send extends Staged {}
@Action({ name: "note-action" })
export class Note extends Staged {}

@Workflow({
  name: "side-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toAction(Debit)
      .returns(PriceDto)
      .toAction(Send)
      .onError(Error, toAction(Credit).toAction(Note).toFinish(Report))
      .toFinish(Report),
  ],
})
export class Side {}

describe("an undo on a side path", () => {
  const test = testWith(Side);
  const fall = async (app) => {
    const run = await begin(app, TaskStart, { task: "x" });
    await run.stage.answer("debit-action", { cents: 7 });
    await run.stage.fail("send-action");
    return run;
  };

  test("runs under its own key, and is listed", async ({ app }) => {
    const { stage, ended } = await fall(app);
    await play(stage, "credit-action", "note-action");
    expect(stage.call("credit-action").input).toMatchObject({ price: { value: { cents: 7 } } });
    expect((await ended).status).toBe("finished");
    expect(undone(await ended)).toEqual(["debit-action done"]);
  });

  test("is not run again when the side path fails later", async ({ app }) => {
    const { stage, ended } = await fall(app);
    await play(stage, "credit-action");
    await stage.fail("note-action");
    expect(undone(await ended)).toEqual(["debit-action done"]);
  });

  test("is not run again under another key when it fails", async ({ app }) => {
    const { stage, ended } = await fall(app);
    await stage.fail("credit-action");
    expect(undone(await ended)).toEqual(["debit-action failed"]);
  });
});

@Workflow({
  name: "copies-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toParallelActions(Debit, Debit, Send)
      .join()
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class Copies {}

testWith(Copies)("a failed join undoes each copy with its own result", async ({ app }) => {
  const { stage, ended } = await begin(app, TaskStart, { task: "x" });
  await stage.answer("debit-action~2", { cents: 2 });
  await stage.answer("debit-action", { cents: 1 });
  await stage.fail("send-action");
  await play(stage, "debit-action:compensation", "debit-action~2:compensation");
  expect(stage.calls.slice(3).map(({ input }) => input.price.value.cents)).toEqual([1, 2]);
  expect((await ended).node).toBe("send-action");
});

@Workflow({ name: "committed", version: "1", flow: [chain(Go, Hold, Pay, Ticket, Ship, Done)] })
export class Committed {}
@Workflow({ name: "ticketing", version: "1", flow: [chain(Go, Hold, Ticket, Done)] })
export class Ticketing {}
@Workflow({ name: "committed-inside", version: "1", flow: [chain(Go, Hold, Ticketing, Ship, Ticket, Done)] })
export class CommittedInside {}
@Workflow({
  name: "committed-items",
  version: "1",
  flow: [from(Go).batchParallel(Ticketing, Words), from(Ticketing).next(Done)],
})
export class CommittedItems {}
@Workflow({
  name: "committed-branch",
  version: "1",
  flow: [chain(Go, Hold), from(Hold).nextParallel(Ticket, Ship), from(Ticket, Ship).join(Done)],
})
export class CommittedInBranch {}

describe("committedBy", () => {
  testWith(Committed)("closes only the steps that name the action", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "hold", "pay", "ticket");
    await stage.fail("ship");
    await play(stage, "pay:compensation");
    expect(undone(await ended)).toEqual(["pay done"]);
  });

  testWith(Committed)("closes nothing if the action fails", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "hold", "pay");
    await stage.fail("ticket");
    await play(stage, "pay:compensation", "hold:compensation");
    expect(undone(await ended)).toEqual(["pay done", "hold done"]);
  });

  testWith(CommittedInside)(
    "within a nested workflow closes its steps, and not its parent's",
    async ({ app }) => {
      const { stage, ended } = await go(app);
      await play(stage, "hold", "ticketing/hold", "ticketing/ticket");
      await stage.fail("ship");
      await play(stage, "hold:compensation");
      expect(undone(await ended)).toEqual(["hold done"]);
    },
  );

  testWith(CommittedItems)("holds for one item, and not for its sibling", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "ticketing:0/hold", "ticketing:1/hold", "ticketing:0/ticket");
    await stage.fail("ticketing:1/ticket");
    await play(stage, "ticketing:1/hold:compensation");
    expect(undone(await ended)).toEqual(["ticketing:1/hold done"]);
  });

  testWith(CommittedInBranch)("holds if the action returns after its abort", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "hold");
    await stage.fail("ship");
    expect(stage.aborted).toEqual(["ticket"]);
    await play(stage, "ticket");
    expect(undone(await ended)).toEqual([]);
  });

  testWith(CommittedInBranch)("is reported if the action never returns", async ({ app, clock }) => {
    const { stage, ended } = await go(app);
    await play(stage, "hold");
    await stage.fail("ship");
    await clock.advance(seconds(10));
    await play(stage, "hold:compensation");
    expect(undone(await ended)).toEqual(["ticket unknown", "hold done"]);
  });
});

@Workflow({ name: "reversal", version: "1", flow: [chain(Go, Book, Consent, Mail, Done)] })
export class Reversal {}
@WorkflowAction({ name: "order", compensate: Reversal })
export class Order extends Staged {}
@Workflow({ name: "ordering", version: "1", maxSteps: 3, flow: [chain(Go, Pay, Order, Ship, Done)] })
export class Ordering {}

describe("an undo that is a workflow", () => {
  const test = testWith(Ordering);
  const pauseInUndo = async (app) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay", "order");
    await stage.fail("ship");
    await play(stage, "order:compensation/book");
    expect(await ended).toMatchObject({ status: "paused", pause: { node: "consent" } });
    const resume = () => app.resume("t", { answer: { by: "me" } }, giving(stage)).catch((error) => error);
    return { stage, resume };
  };

  test("may pause, across a restart, and its own steps are not undone once it finishes", async ({
    app,
    restart,
  }) => {
    const { stage, resume } = await pauseInUndo(app);
    await restart();
    const ended = resume();
    await play(stage, "order:compensation/mail", "pay:compensation");
    expect(await ended).toMatchObject({ code: "step.action", node: "ship" });
    expect(undone(await ended)).toEqual(["order done", "pay done"]);
    expect(stage.started).toHaveLength(6);
  });

  test("has its own steps undone if it fails, before the rest", async ({ app }) => {
    const { stage, resume } = await pauseInUndo(app);
    const ended = resume();
    await reached(stage, "order:compensation/mail");
    await stage.fail("order:compensation/mail");
    await play(stage, "order:compensation/book:compensation", "pay:compensation");
    expect(undone(await ended)).toEqual(["order failed", "order:compensation/book done", "pay done"]);
  });

  test("stays paused through a cancel", async ({ app }) => {
    const { stage, resume } = await pauseInUndo(app);
    await app.cancel("t");
    const ended = resume();
    await play(stage, "order:compensation/mail", "pay:compensation");
    expect(undone(await ended)).toEqual(["order done", "pay done"]);
  });
});

@Workflow({
  name: "fork",
  version: "1",
  flow: [from(Go).nextParallel(Pay, Book, Ship), from(Pay, Book, Ship).join(Done)],
})
export class Fork {}
@Workflow({
  name: "lenient",
  version: "1",
  flow: [from(Go).nextParallel(optional(Pay), Book), from(Pay).next(Ship), from(Ship, Book).join(Done)],
})
export class Lenient {}
@Workflow({
  name: "race",
  version: "1",
  flow: [
    from(Go).nextParallel(Pay, Ship, Book),
    from(Pay, Ship, Book).joinQuorum(Votes, { min: 1 }).routes(Done),
  ],
})
export class Race {}
@Workflow({ name: "items", version: "1", flow: [from(Go).batchParallel(Pay, Words), chain(Pay, Ship, Done)] })
export class Items {}

describe("a launch", () => {
  testWith(Fork)(
    "that fails waits for a branch in flight, and undoes it first if it returns",
    async ({ app }) => {
      const { stage, ended } = await go(app);
      await play(stage, "pay");
      await stage.fail("ship");
      expect(stage.aborted).toEqual(["book"]);
      expect(stage.started).toHaveLength(3);
      await play(stage, "book", "book:compensation", "pay:compensation");
      expect(undone(await ended)).toEqual(["book done", "pay done"]);
    },
  );

  testWith(Fork, { undoWait: seconds(3) })(
    "reports a branch that has not returned after undoWait",
    async ({ app, clock }) => {
      const { stage, ended } = await go(app);
      await stage.fail("ship");
      await stage.fail("pay");
      await clock.advance(seconds(3));
      expect(undone(await ended)).toEqual(["book unknown"]);
      await stage.answer("book");
      expect(stage.started).toHaveLength(3);
    },
  );

  testWith(Lenient)("undoes a skipped branch, and keeps the others", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay", "book");
    await stage.fail("ship");
    await play(stage, "pay:compensation");
    expect((await ended).status).toBe("finished");
    expect(undone(await ended)).toEqual(["pay done"]);
  });

  testWith(Race)("undoes the branches that its quorum rejected or no longer needed", async ({ app }) => {
    const { stage, ended } = await go(app);
    await stage.answer("pay", "no");
    await play(stage, "ship", "book", "book:compensation", "pay:compensation");
    expect((await ended).status).toBe("finished");
    expect(undone(await ended)).toEqual(["book done", "pay done"]);
  });

  testWith(Items)("undoes each item, and tells the undo which", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay:1", "pay:0");
    await stage.fail("ship");
    await play(stage, "pay:0:compensation", "pay:1:compensation");
    expect(stage.calls.slice(3).map(({ ctx }) => [ctx.item, ctx.itemIndex])).toEqual([
      ["x", 0],
      ["y", 1],
    ]);
    expect(undone(await ended)).toEqual(["pay:0 done", "pay:1 done"]);
  });
});

@Workflow({
  name: "leaving",
  version: "1",
  flow: [
    from(Go).nextParallel(Pay, Book),
    from(Pay).next(Ship),
    from(Ship, Book).join(Done),
    catchError(Ship).compensateWith(Refund),
    chain(Refund, Sorry, Other),
  ],
})
export class Leaving {}

@Workflow({ name: "purchase", version: "1", flow: [chain(Go, Book, Pay, Ship, Done)] })
export class Purchase {}
@Workflow({
  name: "careful",
  version: "1",
  flow: [
    chain(Go, Purchase, Done),
    catchError(Purchase).next(Sorry),
    from(Sorry).next(Done),
    catchError(Sorry).compensateWith(Refund),
    from(Refund).next(Done),
  ],
})
export class Careful {}
@Workflow({
  name: "prepaid",
  version: "1",
  flow: [
    chain(Go, node(Pay, "deposit"), Purchase, Done),
    catchError(Purchase).compensateWith(Refund),
    from(Refund).next(Done),
  ],
})
export class Deposit {}

@Workflow({ name: "paying", version: "1", flow: [chain(Go, Pay, Ship, Done)] })
export class Paying {}
@Workflow({
  name: "leaving-item",
  version: "1",
  flow: [
    from(Go).batchParallel(Paying, Words),
    from(Paying).next(Done),
    catchError(Paying).compensateWith(Refund),
    chain(Refund, Sorry, Other),
  ],
})
export class LeavingItem {}

@WorkflowAction({ name: "subscribe", compensate: Careful })
export class Subscribe extends Staged {}
@Workflow({ name: "subscribing", version: "1", flow: [chain(Go, Subscribe, Mail, Done)] })
export class Subscribing {}

describe("a handler that takes a failure from inside", () => {
  const failPurchase = async (stage, within = "") => {
    await play(stage, `${within}purchase/book`, `${within}purchase/pay`);
    await stage.fail(`${within}purchase/ship`);
  };

  testWith(Leaving)("out of a launch, has the other branches undone first", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay", "book");
    await stage.fail("ship");
    await play(stage, "book:compensation", "refund", "sorry");
    expect(undone(await ended)).toEqual(["book done", "pay done"]);
  });

  testWith(LeavingItem)("out of one item, undoes that item once", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "paying:0/pay", "paying:1/pay");
    await stage.fail("paying:1/ship");
    await play(stage, "paying:0/pay:compensation", "refund");
    await stage.fail("sorry");
    expect(stage.started.at(-1)).toBe("sorry");
    expect(undone(await ended)).toEqual(["paying:0/pay done", "paying:1/pay done"]);
  });

  testWith(Careful)("is left the undo that its path runs", async ({ app }) => {
    const { stage, ended } = await go(app);
    await failPurchase(stage);
    await play(stage, "purchase/book:compensation");
    await stage.fail("sorry");
    await play(stage, "refund");
    expect(undone(await ended)).toEqual(["purchase/book done", "purchase/pay done"]);
  });

  testWith(Careful)("has that undo run at the end if its path did not", async ({ app }) => {
    const { stage, ended } = await go(app);
    await failPurchase(stage);
    await play(stage, "purchase/book:compensation", "sorry", "purchase/pay:compensation");
    expect((await ended).status).toBe("finished");
  });

  testWith(Deposit)("is not left an undo that it needs for an earlier step", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "deposit");
    await failPurchase(stage);
    expect(stage.started.at(-1)).toBe("purchase/pay:compensation");
    await play(stage, "purchase/pay:compensation", "purchase/book:compensation", "refund");
    expect(undone(await ended)).toEqual(["purchase/pay done", "purchase/book done", "deposit done"]);
  });

  testWith(Subscribing)("within a run's last undo, still has what it left undone", async ({ app }) => {
    const { stage, ended } = await go(app);
    const within = "subscribe:compensation/";
    await play(stage, "subscribe");
    await stage.fail("mail");
    await failPurchase(stage, within);
    await play(
      stage,
      `${within}purchase/book:compensation`,
      `${within}sorry`,
      `${within}purchase/pay:compensation`,
    );
    expect(undone(await ended)).toHaveLength(3);
  });
});

@Agent({ name: "apologist", model: "test/chat", prompt: "Apologise." })
export class Apologist {}
@Workflow({ name: "apology", version: "1", flow: [chain(Go, Apologist, Done)] })
export class Apology {}
@Agent({ name: "spender", model: "test/chat", prompt: "Spend.", compensate: Apology })
export class Spender {}
@Agent({ name: "writer", model: "test/chat", prompt: "Write." })
export class Writer {}

@Workflow({
  name: "thrifty",
  version: "1",
  flow: [
    chain(Go, Spender, Writer, Done),
    catchError(Writer, BudgetExceededError).compensateWith(Apologist),
    chain(Apologist, Ship, Done),
  ],
})
export class Thrifty {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { cost: usd(1) } })
      .build();
  }
}

testWith(Thrifty)(
  "an undo may call a model past the cost limit, in the flow and outside it",
  async ({ app, mockLlm }) => {
    mockLlm(Spender).thenReturn(replyWith("spent").costing(usd(1)));
    mockLlm(Apologist).always(replyWith("sorry").costing(usd(1)));
    const { stage, ended } = await go(app);
    await stage.fail("ship");
    expect(await ended).toMatchObject({ node: "ship", spend: { totalUsd: 3 } });
    expect(undone(await ended)).toEqual(["spender done"]);
  },
);
