import {
  Action,
  Agent,
  catchError,
  chain,
  DecidedBy,
  from,
  node,
  Router,
  TerminalUserChannel,
  Tool,
  Workflow,
  WorkflowAction,
  WorkflowPause,
} from "agboss";
import { Integer, Text, WorkflowStartTextDto } from "agboss/dto";
import { callTool, replyWith } from "agboss/testing";
import { seconds } from "agboss/units";
import { describe, expect } from "vitest";
import { giving, testWith } from "../engines/engine.js";
import { forbidWarnings, Stage, Staged } from "../flows/stage.js";
import {
  AmountDto,
  Consent,
  ConsentDto,
  Done,
  Go,
  go,
  Mail,
  Other,
  Pay,
  play,
  Refund,
  Ship,
  Ticket,
  undone,
  Wire,
} from "./components.js";

forbidWarnings();
const INCOMPATIBLE = { code: "run.incompatible-version" };
const consent = { answer: { by: "me" } };

export class EurosDto {
  @Text() cents!: string;
}
export class TaxedDto {
  @Integer() cents!: number;
  @Integer({ default: 19 }) tax!: number;
}

@Action({ name: "quote", output: AmountDto })
export class Quote extends Staged {}
@Action({ name: "quote", output: EurosDto })
export class TextQuote extends Staged {}
@Action({ name: "quote", output: TaxedDto, timeout: seconds(9) })
export class TaxedQuote extends Staged {}
@Action({ name: "invoice", input: { quote: TaxedDto } })
export class Invoice extends Staged {}
@WorkflowPause({ name: "assent", input: WorkflowStartTextDto, output: ConsentDto })
export class Assent {}

@Router({ name: "gate", decidedBy: DecidedBy.Code, routes: [Consent, Other] })
export class Gate {
  route() {
    return Consent;
  }
}
@Router({ name: "gate", decidedBy: DecidedBy.Code, routes: [Mail, Other] })
export class MailGate {
  route() {
    return Mail;
  }
}

const rest = [from(Gate).routes(), chain(Consent, Ship, Done)] as const;

@Workflow({ name: "sale", version: "1", flow: [chain(Go, Quote, Pay, Gate), ...rest] })
export class Sale {}
@Workflow({ name: "sale", version: "2", flow: [chain(Go, Quote, node(Pay, "debit"), Gate), ...rest] })
export class RenamedStep {}
@Workflow({ name: "sale", version: "2", flow: [chain(Go, Quote, Ticket, Pay, Gate), ...rest] })
export class InsertedStep {}
@Workflow({ name: "sale", version: "2", flow: [chain(Go, Pay, Gate), ...rest] })
export class RemovedStep {}
@Workflow({ name: "sale", version: "2", flow: [chain(Go, Pay, Quote, Gate), ...rest] })
export class SwappedSteps {}
@Workflow({ name: "sale", version: "2", flow: [chain(Go, TextQuote, Pay, Gate), ...rest] })
export class ChangedDto {}
@Workflow({
  name: "sale",
  version: "2",
  flow: [chain(Go, Quote, Pay, MailGate), from(MailGate).routes(), chain(Mail, Consent, Done)],
})
export class ChangedRoute {}
@Workflow({
  name: "sale",
  version: "2",
  flow: [chain(Go, TaxedQuote, Pay, Gate), from(Gate).routes(), chain(Consent, Invoice, Done)],
})
export class Compatible {}

async function paused(app) {
  const { stage, ended } = await go(app);
  await stage.answer("quote", { cents: 5 });
  await play(stage, "pay");
  return (await ended).executionId;
}

describe("a paused run", () => {
  const test = testWith(Sale);

  for (const root of [RenamedStep, InsertedStep, RemovedStep, SwappedSteps, ChangedDto, ChangedRoute]) {
    test(`is refused by ${root.name}, and left for the old code`, async ({ app, restart }) => {
      const executionId = await paused(app);
      const before = await app.runs.get(executionId);
      const stage = new Stage();
      await restart(root);
      await expect(app.resume("t", consent, giving(stage))).rejects.toMatchObject(INCOMPATIBLE);
      await expect(app.cancel("t", giving(stage))).rejects.toThrow("`force`");

      await restart(Sale);
      expect(await app.runs.get(executionId)).toEqual(before);
      const resumed = app.resume("t", consent, giving(stage));
      await play(stage, "ship");
      expect([(await resumed).status, stage.started]).toEqual(["finished", ["ship"]]);
    });
  }

  test("goes on under new settings and later steps, and a new field has its default", async ({
    app,
    restart,
  }) => {
    await paused(app);
    await restart(Compatible);
    const stage = new Stage();
    const resumed = app.resume("t", consent, giving(stage));
    await play(stage, "invoice");
    expect(stage.calls).toMatchObject([{ input: { quote: { value: { cents: 5, tax: 19 } } } }]);
    expect((await resumed).status).toBe("finished");
  });

  test("that cannot be replayed is dropped by force, without its undo", async ({ app, restart }) => {
    const executionId = await paused(app);
    await restart(RenamedStep);
    const notUndone = [{ node: "pay", key: "pay", undo: "refund", status: "unknown" }];
    expect(await app.cancel("t", { force: true })).toEqual({ cancelled: true, notUndone });
    expect(await app.runs.get(executionId)).toMatchObject({ status: "cancelled", compensations: notUndone });
    expect((await app.pauses.list()).items).toEqual([]);
    expect((await go(app)).stage.started).toEqual(["quote"]);
  });
});

@Workflow({ name: "asking", version: "1", flow: [chain(Go, Consent, Done)] })
export class Asking {}
@Workflow({ name: "asking", version: "2", flow: [chain(Go, Assent, Done)] })
export class RenamedPause {}

testWith(Asking)(
  "a run that cannot be replayed needs no force if it owes nothing",
  async ({ app, restart }) => {
    const { executionId } = await app.execute(Go, { text: "x" }, { thread: "t" });
    await restart(RenamedPause);
    await expect(app.resume("t", consent)).rejects.toMatchObject(INCOMPATIBLE);
    expect(await app.cancel("t")).toEqual({ cancelled: true });
    expect(await app.runs.get(executionId)).toMatchObject({ status: "cancelled" });
  },
);

@WorkflowAction({ name: "order", compensate: Asking })
export class Order extends Staged {}
@Workflow({ name: "ordering", version: "1", flow: [chain(Go, Order, Ship, Done)] })
export class Ordering {}
@Workflow({ name: "ordering", version: "2", flow: [chain(Go, Order, Mail, Done)] })
export class Reordered {}

@WorkflowAction({ name: "hold", compensate: Refund })
export class Hold extends Staged {}
@WorkflowAction({ name: "hold" })
export class HoldForGood extends Staged {}
@Workflow({ name: "holding", version: "1", flow: [chain(Go, Hold, Consent, Done)] })
export class Holding {}
@Workflow({ name: "holding", version: "2", flow: [chain(Go, HoldForGood, Consent, Done)] })
export class WithoutUndo {}

describe("an undo that is owed", () => {
  const test = testWith(Holding);
  const held = async (app) => {
    const { stage, ended } = await go(app);
    await play(stage, "hold");
    return (await ended).executionId;
  };
  const failing = { wait: () => Promise.reject(new Error("The bank is down")) };

  test("is not lost to a deploy that removes it", async ({ app, restart }) => {
    const executionId = await held(app);
    await restart(WithoutUndo);
    await expect(app.resume("t", consent)).rejects.toMatchObject(INCOMPATIBLE);
    await expect(app.cancel("t")).rejects.toThrow('the undo of "hold"');
    await restart(Holding);
    expect(await app.cancel("t", giving({ wait: () => undefined }))).toEqual({
      cancelled: true,
    });
    expect(await app.runs.get(executionId)).toHaveCompensated([Hold]);
  });

  test("and fails is reported by the cancel", async ({ app }) => {
    await held(app);
    const { notUndone } = await app.cancel("t", giving(failing));
    expect(notUndone).toMatchObject([{ node: "hold", status: "failed", error: { code: "step.action" } }]);
  });

  test("and fails keeps its thread from being erased unseen", async ({ app }) => {
    const executionId = await held(app);
    // Without a stage, the refund throws.
    giving(undefined);
    await expect(app.threads.delete("t")).rejects.toMatchObject({
      code: "run.not-undone",
      compensations: [{ node: "hold" }],
    });
    expect(await app.runs.get(executionId)).toMatchObject({ status: "cancelled" });
    expect(await app.threads.delete("t")).toEqual({ deleted: true });
  });
});

testWith(Ordering)("it does need force if it has paused within its last undo", async ({ app, restart }) => {
  const { stage, ended } = await go(app);
  await play(stage, "order");
  await stage.fail("ship");
  expect((await ended).status).toBe("paused");
  await restart(Reordered);
  await expect(app.cancel("t")).rejects.toMatchObject(INCOMPATIBLE);
});

@Action({ name: "bill", output: AmountDto, timeout: seconds(1), compensateWith: Refund })
export class Bill extends Staged {}
@Action({ name: "bill", output: EurosDto, timeout: seconds(1), compensateWith: Refund })
export class TextBill extends Staged {}
@Workflow({
  name: "billing",
  version: "1",
  flow: [chain(Go, Bill, Done), catchError(Bill).next(Consent), from(Consent).next(Done)],
})
export class Billing {}
@Workflow({
  name: "billing",
  version: "2",
  flow: [chain(Go, TextBill, Done), catchError(TextBill).next(Consent), from(Consent).next(Done)],
})
export class TextBilling {}

testWith(Billing)(
  "what an action returned after its timeout has to fit too",
  async ({ app, clock, restart }) => {
    const { stage, ended } = await go(app);
    await clock.advance(seconds(1));
    await stage.answer("bill", { cents: 5 });
    await play(stage, "bill:compensation");
    expect(undone(await ended)).toEqual(["bill done"]);
    await restart(TextBilling);
    await expect(app.resume("t", consent)).rejects.toMatchObject(INCOMPATIBLE);
  },
);

@Tool({
  name: "gift",
  description: "Gives",
  input: AmountDto,
  output: AmountDto,
  channel: TerminalUserChannel,
})
export class Gift {
  run(amount: AmountDto) {
    return amount;
  }
}
@Tool({ name: "gift", description: "Gives", input: EurosDto, output: EurosDto, channel: TerminalUserChannel })
export class TextGift {
  run(amount: EurosDto) {
    return amount;
  }
}
@Tool({
  name: "present",
  description: "Gives",
  input: AmountDto,
  output: AmountDto,
  channel: TerminalUserChannel,
})
export class Present {
  run(amount: AmountDto) {
    return amount;
  }
}

@Agent({ name: "clerk", model: "test/chat", prompt: "Pay.", tools: [Gift, Wire] })
export class Clerk {}
@Agent({ name: "clerk", model: "test/chat", prompt: "Pay.", tools: [Present, Wire] })
export class PresentClerk {}
@Agent({ name: "clerk", model: "test/chat", prompt: "Pay.", tools: [TextGift, Wire] })
export class TextClerk {}
@Agent({ name: "clerk", model: "test/other", prompt: "Pay politely.", tools: [Gift, Wire, Present] })
export class PoliteClerk {}

@Workflow({ name: "desk", version: "1", flow: [chain(Go, Clerk, Done)] })
export class Desk {}
@Workflow({ name: "desk", version: "2", flow: [chain(Go, PresentClerk, Done)] })
export class RenamedTool {}
@Workflow({ name: "desk", version: "2", flow: [chain(Go, TextClerk, Done)] })
export class ChangedArguments {}
@Workflow({ name: "desk", version: "2", flow: [chain(Go, PoliteClerk, Done)] })
export class ChangedPrompt {}

describe("a call that awaits approval", () => {
  const test = testWith(Desk);
  const amount = { cents: 5 };
  const ask = (app) => app.execute(Go, { text: "x" }, { thread: "t" });

  for (const root of [RenamedTool, ChangedArguments]) {
    test(`is refused by ${root.name}`, async ({ app, mockLlm, restart }) => {
      mockLlm(Clerk).thenReturn(callTool(Gift, amount), replyWith("given"));
      await ask(app);
      await restart(root);
      await expect(app.resume("t", { approved: true })).rejects.toMatchObject(INCOMPATIBLE);
      await restart(Desk);
      expect(await app.resume("t", { approved: true })).toFinishWith(Done, { text: "given" });
    });

    test(`is refused by ${root.name} for an approved call that waits with it`, async ({
      app,
      mockLlm,
      restart,
    }) => {
      mockLlm(Clerk).thenReturn([callTool(Gift, amount), callTool(Wire, amount)]);
      const { pause } = await ask(app);
      await app.resume("t", { pauseId: pause.pauseId, approved: true });
      await restart(root);
      await expect(app.resume("t", { approved: false })).rejects.toMatchObject(INCOMPATIBLE);
    });
  }

  test("goes on under another prompt, model and further tools", async ({ app, mockLlm, restart }) => {
    mockLlm(Clerk).thenReturn(callTool(Gift, amount));
    await ask(app);
    await restart(ChangedPrompt);
    mockLlm(PoliteClerk).thenReturn(replyWith("given"));
    expect(await app.resume("t", { approved: true })).toFinishWith(Done, { text: "given" });
  });
});
