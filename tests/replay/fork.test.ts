import {
  Agent,
  Application,
  BaseCheckpointSaver,
  catchError,
  chain,
  from,
  Injectable,
  pii,
  PiiAction,
  PiiKind,
  PiiPolicy,
  Workflow,
  WorkflowAction,
  WorkflowSettings,
} from "agboss";
import { callTool, rawReply, replyWith, testWith } from "agboss/testing";
import { usd } from "agboss/units";
import { describe, expect, vi } from "vitest";
import { forbidWarnings, Stage, Staged } from "../flows/stage.js";
import {
  Book,
  Charge,
  Done,
  Go,
  go,
  Mail,
  Pay,
  play,
  reached,
  Refund,
  Ship,
  Sorry,
  Teller,
  Ticket,
  undone,
  Wire,
  Words,
} from "../sagas/components.js";

forbidWarnings();

/** Forks on a new stage, and waits until the fork is stored. */
async function forked(app, { executionId }, step: string) {
  const stage = new Stage();
  const { promise: stored, resolve: onStored } = withResolvers();
  const ended = app.runs
    .fork(executionId, step, { executionContext: stage, onStored })
    .catch((error) => error);
  const ids = await Promise.race([stored, ended.then((error) => Promise.reject(error))]);
  return { stage, ended, ...ids };
}

function withResolvers() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

async function played(app, ...steps: string[]) {
  const run = await go(app, { owner: "dana", metadata: { via: "web" } });
  await play(run.stage, ...steps);
  return run.ended;
}

const keys = (list) => list.map(({ key }) => key);
const names = (list) => list.map(({ name }) => name).sort();

@Injectable({ deps: [BaseCheckpointSaver] })
export class StoreUser {
  constructor(readonly saver: BaseCheckpointSaver) {}
}
@Workflow({ name: "trip", version: "1", providers: [StoreUser], flow: [chain(Go, Pay, Book, Ship, Done)] })
export class Trip {}
@Workflow({ name: "trip", version: "2", flow: [chain(Go, Pay, Mail, Book, Ship, Done)] })
export class TripWithMail {}

describe("a chain", () => {
  const test = testWith(Trip);

  test("says which reused steps the original has undone", async ({ app }) => {
    const { stage, ended } = await go(app);
    await play(stage, "pay");
    await stage.fail("book");
    await play(stage, "pay:compensation");

    const { undos } = await app.runs.planFork((await ended).executionId, "book");
    expect(undos).toMatchObject([{ key: "pay", wasUndone: true }]);
  });

  test("is planned without a change, and forked under new keys on a new thread", async ({ app }) => {
    const original = await played(app, "pay", "book", "ship");
    const before = await app.runs.get(original.executionId);
    const plan = await app.runs.planFork(original.executionId, "book");
    expect(plan).toMatchObject({
      refusal: undefined,
      reused: [{ key: "pay", type: "succeeded" }],
      runsNow: [{ key: "book", effect: "step", node: { kind: "action", model: undefined } }],
      undos: [{ key: "pay", undo: "refund", isShared: false, wasUndone: false }],
    });
    expect(names(plan.mayRun)).toEqual(["done", "ship", "unbook"]);
    expect((await app.runs.list()).items).toHaveLength(1);

    const fork = await forked(app, original, "book");
    await play(fork.stage, "book", "ship");
    expect(await fork.ended).toFollowPath([Go, Pay, Book, Ship, Done]);
    expect(fork.stage.started).toEqual(["book", "ship"]);
    expect(fork.stage.call("book").ctx.idempotencyKey).toBe(`${fork.executionId}:book`);
    expect(fork.thread).not.toBe(original.thread);
    expect(await app.runs.get(fork.executionId)).toMatchObject({
      owner: "dana",
      metadata: { via: "web" },
      forkedFrom: { executionId: original.executionId, step: "book", reused: 1 },
    });
    expect(await app.runs.get(original.executionId)).toEqual(before);
  });

  test("that fails undoes its own steps and not the original's, and so does a fork of it", async ({
    app,
  }) => {
    const fork = await forked(app, await played(app, "pay", "book", "ship"), "book");
    await play(fork.stage, "book");
    await fork.stage.fail("ship");
    await play(fork.stage, "book:compensation");
    expect(undone(await fork.ended)).toEqual(["book done"]);

    const plan = await app.runs.planFork(fork.executionId, "book:compensation");
    expect(plan).toMatchObject({
      runsNow: [{ node: { name: "unbook", isUndo: true } }],
      mayRun: [],
      undos: [],
    });
    const second = await forked(app, fork, "ship");
    await reached(second.stage, "ship");
    await second.stage.fail("ship");
    expect(undone(await second.ended)).toEqual([]);
  });

  test("leaves the original's steps alone after a recovery", async ({ app, restart }) => {
    const fork = await forked(app, await played(app, "pay", "book", "ship"), "ship");
    await restart();
    // Without its stage, the step throws.
    const [outcome] = await app.recover();
    expect(outcome).toMatchObject({ executionId: fork.executionId, error: { compensations: [] } });
  });

  test("is not run from its start if the store loses what it reuses", async ({ app, mockOf, restart }) => {
    const { executionId } = await played(app, "pay", "book", "ship");
    const { saver } = mockOf(StoreUser);
    vi.spyOn(saver, "commit").mockImplementationOnce(async ({ lease }) => {
      await saver.commit({
        lease,
        from: 1,
        entries: [],
        release: { status: "running" },
      });
      throw new Error("disk full");
    });
    await expect(app.runs.fork(executionId, "ship")).rejects.toThrow("disk full");
    await restart();
    expect(await app.recover()).toMatchObject([
      { status: "skipped", error: { message: expect.stringContaining("never stored") } },
    ]);
  });

  test("is forked under other code only as far as that fits", async ({ app, restart }) => {
    const original = await played(app, "pay", "book", "ship");
    await restart(TripWithMail);
    expect(await app.runs.planFork(original.executionId, "ship")).toMatchObject({
      refusal: 'it has run "book", which the flow no longer comes to at that point',
      runsNow: [],
    });
    await expect(app.runs.fork(original.executionId, "ship")).rejects.toMatchObject({
      code: "run.incompatible-version",
      message: expect.stringContaining(original.executionId),
    });
    expect((await app.runs.list()).items).toHaveLength(1);
    expect(keys((await app.runs.planFork(original.executionId, "book")).runsNow)).toEqual(["mail"]);
    expect(keys((await app.runs.planFork(original.executionId, "go")).runsNow)).toEqual(["pay"]);
    expect(await app.runs.get((await forked(app, original, "book")).executionId)).toMatchObject({
      version: "2",
    });
  });

  test("refuses an unknown step, run, tenant or owner", async ({ app }) => {
    const { executionId } = await played(app, "pay", "book", "ship");
    await expect(app.runs.planFork(executionId, "bok")).rejects.toThrow('Did you mean "book"?');
    await expect(app.runs.fork(executionId, "")).rejects.toMatchObject({ code: "option.invalid" });
    await expect(app.runs.fork("none", "book")).rejects.toMatchObject({ code: "run.unknown" });
    await expect(app.runs.fork(executionId, "book", { tenant: "b" })).rejects.toMatchObject({
      code: "run.unknown",
    });
    await expect(app.runs.fork(executionId, "book", { owner: "eve" })).rejects.toMatchObject({
      code: "run.thread-owner",
    });
  });
});

@Workflow({
  name: "spread",
  version: "1",
  flow: [
    from(Go).nextParallel(Ship, Mail, Ticket),
    from(Ship, Mail, Ticket).join(Sorry),
    from(Sorry).next(Done),
  ],
})
export class Spread {}

testWith(Spread)(
  "the branches that were in flight run again, and a retry leaves no trace",
  async ({ app }) => {
    const first = await go(app);
    await play(first.stage, "mail");
    await first.stage.fail("ship");
    const { executionId } = await first.ended;
    const stage = new Stage();
    const retried = app.retry(executionId, { executionContext: stage });
    await play(stage, "ship", "ticket", "sorry");
    await retried;

    const plan = await app.runs.planFork(executionId, "ship");
    expect([keys(plan.reused), keys(plan.runsNow), names(plan.mayRun)]).toEqual([
      ["mail"],
      ["ship", "ticket"],
      ["done", "sorry"],
    ]);
    const fork = await forked(app, { executionId }, "ticket");
    await play(fork.stage, "ticket", "sorry");
    await fork.ended;
    expect(keys((await app.runs.get(fork.executionId))?.timeline)).toEqual([
      "go",
      "mail",
      "ship",
      "ticket",
      "sorry",
    ]);
  },
);

@WorkflowAction({ name: "word" })
export class Word extends Staged {}
@Workflow({
  name: "words",
  version: "1",
  flow: [from(Go).batchParallel(Word, Words, { concurrencyLimit: 1 }), from(Word).next(Done)],
})
export class Wordy {}
@Workflow({
  name: "outer",
  version: "1",
  flow: [
    chain(Go, Pay, Wordy, Done),
    catchError(Wordy, Error).compensateWith(Refund),
    from(Refund).next(Done),
  ],
})
export class Outer {}

testWith(Outer)(
  "a plan follows a nested batch, and marks an undo that the flow itself runs",
  async ({ app }) => {
    const { executionId } = await played(app, "pay", "words/word:0", "words/word:1");
    const plan = await app.runs.planFork(executionId, "words/word:0");
    expect(keys(plan.runsNow)).toEqual(["words/word:0"]);
    expect(plan.mayRun.map(({ workflow, name, isUndo }) => `${workflow} ${name} ${isUndo}`).sort()).toEqual([
      "outer done false",
      "outer refund true",
      "words done false",
      "words word false",
    ]);
    expect((await app.runs.planFork(executionId, "words")).runsNow).toMatchObject([{ effect: "extract" }]);
  },
);

@Workflow({ name: "till", version: "1", flow: [chain(Go, Teller, Done)] })
export class Till {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { cost: usd(1) } })
      .build();
  }
}
const started: string[] = [];
@Injectable()
export class Starts {
  onExecutionStart({ executionId }) {
    started.push(executionId);
  }
}
@Application({ name: "shop", version: "1", workflows: [Till], observers: [Starts] })
export class Shop {}

describe("an agent", () => {
  const test = testWith(Shop);

  test("is not billed or limited for the calls that it reuses", async ({ app, mockLlm }) => {
    const answer = replyWith("Paid.").costing(usd(0.3));
    mockLlm(Teller).thenReturn(callTool(Charge, { cents: 5 }).costing(usd(0.6)), answer);
    const original = await played(app, "teller@1.0").catch((error) => error);
    const plan = await app.runs.planFork(original.executionId, "teller@2");
    expect(plan).toMatchObject({
      runsNow: [
        { effect: "model", node: { model: "test/chat", tools: [{ name: "charge" }, { mayPause: true }] } },
      ],
      undos: [{ key: "teller", isShared: true }],
    });
    mockLlm(Teller).thenReturn(callTool(Charge, { cents: 6 }).costing(usd(0.6)), answer);
    const fork = await forked(app, original, "teller@2");
    await play(fork.stage, "teller@2.0");
    expect(await fork.ended).toMatchObject({ status: "finished", spend: { totalUsd: 0.9, calls: 2 } });
    await expect.poll(() => started).toContain(fork.executionId);
  });

  test("asks anew for a pause that was open, and for an approval whose call runs again", async ({
    app,
    mockLlm,
  }) => {
    mockLlm(Teller)
      .thenReturn(callTool(Wire, { cents: 5 }))
      .always(replyWith("Wired."));
    const paused = await app.execute(Go, { text: "Wire it" });
    const stage = new Stage();
    const resumed = app.resume(paused.thread, { approved: true }, { executionContext: stage });
    await play(stage, "teller@1.0");
    await resumed;
    for (const step of ["teller@1.0!notify", "teller@1.0!answer", "teller@1.0"]) {
      expect(await app.runs.planFork(paused.executionId, step)).toMatchObject({
        reused: [{ key: "teller@1" }],
        runsNow: [{ effect: "ask", tool: "wire" }],
      });
    }
    const fork = await app.runs.fork(paused.executionId, "teller@1.0");
    expect(fork).toHavePausedAt(Wire, { cents: 5 });
    expect(fork.pauses[0].pauseId).not.toBe(paused.pauses[0].pauseId);
    expect(await app.resume(fork.thread, { approved: false })).toFinishWith(Done, { text: "Wired." });
    expect(await app.runs.fork(paused.executionId, "teller@2")).toFinishWith(Done);
  });
});

@Agent({ name: "talker", model: "test/chat", prompt: "Talk.", tools: [Wire] })
export class Talker {}
@Workflow({ name: "talk", version: "1", flow: [chain(Go, Talker, Done)] })
export class Talk {}

testWith(Talk)(
  "a fork keeps the turns that the original read, and no later one",
  async ({ app, mockLlm, restart }) => {
    const model = mockLlm(Talker).always(replyWith("Noted."));
    const say = (text: string) => app.execute(Go, { text }, { thread: "t" });
    await say("one");
    const second = await say("two");
    await say("three");
    expect(await app.runs.planFork(second.executionId, "talker")).toMatchObject({ rememberedTurns: 1 });

    model.thenReturn(callTool(Wire, { cents: 1 }));
    const fork = await app.runs.fork(second.executionId, "talker");
    expect(model.requests[3].messages).toEqual(model.requests[1].messages);
    await app.threads.delete("t");
    await restart();
    await app.resume(fork.thread, { approved: false });
    expect(model.requests[4].messages.slice(0, 4)).toEqual(model.requests[1].messages);
  },
);

@PiiPolicy({
  name: "mail-pii-policy",
  pseudonymKey: "a key for this test only",
  rules: [pii(PiiKind.Email, PiiAction.replaceWithToken())],
})
export class Addresses {}
@Workflow({ name: "private-till", version: "1", piiPolicies: [Addresses], flow: [chain(Go, Teller, Done)] })
export class PrivateTill {}

testWith(PrivateTill)("a masked conversation goes on in a fork as it was sent", async ({ app, mockLlm }) => {
  const calls = [{ name: "none", arguments: "{}" }];
  const model = mockLlm(Teller)
    .thenReturn(rawReply({ text: "Not at made@up.test", calls }))
    .always(replyWith("No."));
  const { executionId } = await app.execute(Go, { text: "Bill dana@example.com" });
  await app.runs.fork(executionId, "teller@2");
  expect(model.requests[2].messages).toEqual(model.requests[1].messages);
});
