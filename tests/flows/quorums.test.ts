import {
  anyOf,
  Arbiter,
  DecidedBy,
  group,
  OnAnswer,
  QuorumNotReachedError,
  start,
  toFinish,
  Workflow,
} from "agboss";
import { listOf, optional } from "agboss/dto";
import { milliseconds, seconds } from "agboss/units";
import { beforeEach, describe, expect } from "vitest";
import { testWith as onEngine } from "../engines/engine.js";
import {
  Bid,
  Offer,
  Price,
  PriceDto,
  Report,
  scopeOf,
  Stock,
  StockDto,
  TaskDto,
  TasksStart,
  TaskStart,
} from "./components.js";
import { begin, forbidWarnings } from "./stage.js";

forbidWarnings();

/** Fails a test whose run leaves a timer behind. */
const testWith = (root) =>
  onEngine(root).extend({
    timers: [
      async ({ app: _app, clock }, use) => {
        const left = new Set();
        const schedule = clock.schedule.bind(clock);
        clock.schedule = (delay, callback) => {
          const stop = schedule(delay, () => (left.delete(stop), callback()));
          left.add(stop);
          return () => (left.delete(stop), stop());
        };
        await use(left);
        expect(left.size, "timers left behind").toBe(0);
      },
      { auto: true },
    ],
  });

const task = { task: "kettle" };

@Workflow({
  name: "two-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toParallelActions(Price, Bid, Offer)
      .joinQuorum({ min: 2, deadline: seconds(10) })
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class TwoOfThree {}

describe("a quorum", () => {
  testWith(TwoOfThree)(
    "goes on with the first answers, in listed order, and aborts the rest",
    async ({ app }) => {
      const { stage, ended } = await begin(app, TaskStart, task);
      await stage.answer("offer-action", { cents: 3 });
      await stage.answer("price-action", { cents: 1 });

      expect(scopeOf(await ended)).toEqual({ prices: [{ cents: 1 }, { cents: 3 }], failures: [] });
      expect(stage.aborted).toEqual(["bid-action"]);
    },
  );

  testWith(TwoOfThree)("outlives a failed branch", async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.fail("price-action");
    await stage.answer("bid-action", { cents: 2 });
    await stage.answer("offer-action", { cents: 3 });

    expect(scopeOf(await ended)).toMatchObject({
      prices: [{ cents: 2 }, { cents: 3 }],
      failures: [{ node: "price-action" }],
    });
  });

  testWith(TwoOfThree)("fails as soon as it is out of reach", async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.fail("price-action");
    await stage.fail("bid-action");

    expect(await ended).toBeInstanceOf(QuorumNotReachedError);
    expect(await ended).toMatchObject({
      code: "step.quorum",
      message: expect.stringMatching(/0 of the 2 answers.*\n- .*price-action broke\n- .*bid-action broke$/),
    });
    expect(stage.aborted).toEqual(["offer-action"]);
  });

  testWith(TwoOfThree)("fails at its deadline when branches hang", async ({ app, clock }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.answer("bid-action", { cents: 2 });
    await clock.advance(milliseconds(9999));
    expect(stage.aborted).toEqual([]);
    await clock.advance(milliseconds(1));

    expect(await ended).toMatchObject({
      code: "step.quorum",
      message: expect.stringContaining("deadline passed"),
    });
    expect(stage.aborted).toEqual(["price-action", "offer-action"]);
  });
});

@Workflow({
  name: "patient-workflow",
  version: "1",
  flow: [
    start(TasksStart)
      .returns(listOf(TaskDto))
      .toParallelActions(Price, { maxItems: 9, maxConcurrency: 2 })
      .joinQuorum({ min: 1, max: 2, deadline: seconds(10) })
      .onJoinError(QuorumNotReachedError, toFinish(Report))
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class Patient {}

describe("a quorum with a max above its min", () => {
  const tasks = [task, task, task, task];

  testWith(Patient)("waits for max, and starts no branch after that", async ({ app }) => {
    const { stage, ended } = await begin(app, TasksStart, tasks);
    await stage.answer("price-action:1", { cents: 1 });
    await stage.answer("price-action:2", { cents: 2 });

    expect(scopeOf(await ended).prices).toEqual([{ cents: 1 }, { cents: 2 }]);
    expect(stage.started).not.toContain("price-action:3");
  });

  testWith(Patient)("settles for min at the deadline", async ({ app, clock }) => {
    const { stage, ended } = await begin(app, TasksStart, tasks);
    await stage.answer("price-action:1", { cents: 1 });
    await clock.advance(seconds(10));

    expect(scopeOf(await ended).prices).toEqual([{ cents: 1 }]);
  });

  testWith(Patient)("cannot be reached by an empty list, which its handler takes", async ({ app }) => {
    const { ended } = await begin(app, TasksStart, []);
    expect(scopeOf(await ended)).toMatchObject({ failure: { code: "step.quorum" } });
  });
});

@Workflow({
  name: "groups-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toParallelActions(Price, Stock, Bid)
      .joinQuorumGroups(group(Bid).priority(2), group(Price, Stock).priority(1), { deadline: seconds(10) })
      .returns(PriceDto)
      .returns(optional(StockDto))
      .toFinish(Report),
  ],
})
export class Groups {}

describe("quorum groups", () => {
  testWith(Groups)("the highest priority wins, even if a lower one is done first", async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.answer("bid-action", { cents: 2 });
    await stage.answer("price-action", { cents: 1 });
    await stage.answer("stock-action", { count: 7 });

    expect(scopeOf(await ended)).toMatchObject({ price: { cents: 1 }, stock: { count: 7 } });
  });

  testWith(Groups)("the highest priority does not wait for a lower one", async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.answer("price-action", { cents: 1 });
    await stage.answer("stock-action", { count: 7 });

    expect(scopeOf(await ended).price).toEqual({ cents: 1 });
    expect(stage.aborted).toEqual(["bid-action"]);
  });

  testWith(Groups).for(["fails", "is late"])(
    "a lower one wins, with its values alone, once the higher %s",
    async (how, { app, clock }) => {
      const { stage, ended } = await begin(app, TaskStart, task);
      await stage.answer("stock-action", { count: 7 });
      await stage.answer("bid-action", { cents: 2 });
      await (how === "fails" ? stage.fail("price-action") : clock.advance(seconds(10)));

      expect(scopeOf(await ended).price).toEqual({ cents: 2 });
      expect(scopeOf(await ended).stock).toBeUndefined();
    },
  );
});

const asked: string[] = [];

@Arbiter({ name: "positive-arbiter", decidedBy: DecidedBy.Code })
export class Positive {
  @OnAnswer(Price) fromPrice({ cents }: PriceDto) {
    if (cents === 13) throw new Error("unlucky");
    return cents === 99 ? ("yes" as never) : cents > 0;
  }

  @OnAnswer(Bid) async fromBid({ cents }: PriceDto) {
    return cents > 0;
  }
}

@Arbiter({ name: "cheap-arbiter", decidedBy: DecidedBy.Code })
export class Cheap {
  @OnAnswer(Price) @OnAnswer(Bid) judge({ cents }: PriceDto) {
    asked.push(`cheap ${cents}`);
    return cents < 10;
  }
}

@Arbiter({ name: "round-arbiter", decidedBy: DecidedBy.Code })
export class Round {
  @OnAnswer(Price) @OnAnswer(Bid) judge({ cents }: PriceDto) {
    asked.push(`round ${cents}`);
    return cents % 100 === 0;
  }
}

@Workflow({
  name: "judged-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toParallelActions(Price, Bid)
      .acceptedBy(Positive)
      .acceptedBy(anyOf(Cheap, Round))
      .joinQuorum({ min: 1 })
      .returns(PriceDto)
      .toFinish(Report),
  ],
})
export class Judged {}

describe("code arbiters", () => {
  beforeEach(() => void asked.splice(0));

  testWith(Judged).for([
    { price: 5, bid: undefined, wins: 5, asks: ["cheap 5"] },
    { price: -1, bid: 200, wins: 200, asks: ["cheap 200", "round 200"] },
    { price: 55, bid: 7, wins: 7, asks: ["cheap 55", "round 55", "cheap 7"] },
  ])(
    "all of a chain accept, and anyOf stops at the first that does: $price, $bid",
    async ({ price, bid, wins, asks }, { app }) => {
      const { stage, ended } = await begin(app, TaskStart, task);
      await stage.answer("price-action", { cents: price });
      if (bid) await stage.answer("bid-action", { cents: bid });

      expect(scopeOf(await ended).price).toEqual({ cents: wins });
      expect(asked).toEqual(asks);
    },
  );

  testWith(Judged).for([
    [13, "unlucky"],
    [99, "true or false"],
  ])("one that throws or returns nonsense fails the join: %s", async ([cents, message], { app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.answer("price-action", { cents });

    expect(await ended).toMatchObject({
      code: "step.failed",
      node: "positive-arbiter",
      message: expect.stringContaining(message),
    });
    expect(stage.aborted).toEqual(["bid-action"]);
  });
});
