import { callTool } from "agboss/testing";
import { describe, expect } from "vitest";
import { testWith } from "../engines/engine.js";
import { failureOf } from "../runtime/components.js";
import { asks, calling, DeskAgent, DeskApplication, PayTool, ran } from "./desk.js";
import { toolResults } from "./support.js";

const test = testWith(DeskApplication);

const account = (holder, iban = `secret of ${holder}`) => ({ holder, iban });
const shown = (holder) => account(holder, "***");
const [A, B, C] = ["a", "b", "c"].map((holder) => account(holder));
const TWIN = account("a", "secret of the twin");
const WHOLE = { cents: 5, pin: 471147, from: A, split: [A, B], byBank: { x: C }, to: B };
const SHOWN = {
  cents: 5,
  pin: "***",
  from: shown("a"),
  split: [shown("a"), shown("b")],
  byBank: { x: shown("c") },
  to: shown("b"),
};

test("no approver's view has a sensitive field, and the tool has them all", async ({ app, mockLlm }) => {
  const result = await calling({ app, mockLlm }, callTool(PayTool, WHOLE));
  expect(result).toHavePausedAt(PayTool, SHOWN);
  const views = [result, asks(), app.pauses.list(), app.threads.get("t"), app.runs.get(result.executionId)];
  expect(JSON.stringify(await Promise.all(views))).not.toMatch(/secret|471147/);

  // A channel or a caller that changes what it was shown changes nothing else.
  asks()[0].value.arguments.cents = result.pause.args.cents = 9;
  expect((await app.pauses.list()).items[0].args).toEqual(SHOWN);
  await app.resume("t", { approved: true });
  expect(ran()).toEqual([WHOLE]);
});

test("the model is told of a change, without the secrets", async ({ app, mockLlm }) => {
  await calling({ app, mockLlm }, callTool(PayTool, { cents: 5 }));
  await app.resume("t", { approved: true, overrideArguments: { cents: 4, pin: 1 } });
  expect(toolResults(mockLlm(DeskAgent))[0]).toContain('changed the arguments to {"cents":4,"pin":"***"}');
});

describe("overrideArguments", () => {
  const edit = (overrideArguments) => ({
    approved: true,
    overrideArguments: { cents: 4, ...overrideArguments },
  });

  for (const [name, original, edited, expected] of [
    ["keeps every mask's value", WHOLE, SHOWN, WHOLE],
    [
      "keeps what is left out",
      { pin: 1, from: A },
      { from: { holder: "z" } },
      { pin: 1, from: { ...A, holder: "z" } },
    ],
    ["takes a new secret", { pin: 1, from: A }, { pin: 2, from: TWIN }, { pin: 2, from: TWIN }],
    ["drops an object", { from: A }, {}, {}],
    [
      "drops a record's entry",
      { byBank: { x: A, y: B } },
      { byBank: { y: shown("b") } },
      { byBank: { y: B } },
    ],
    ["changes a union's alternative", { to: A }, { to: { label: "gift" } }, { to: { label: "gift" } }],
    [
      "edits an item in place",
      { split: [A, B] },
      { split: [shown("a"), { ...shown("b"), share: 1 }] },
      { split: [A, { ...B, share: 1 }] },
    ],
    [
      "edits one of two look-alikes",
      { split: [A, TWIN] },
      { split: [shown("z"), shown("a")] },
      { split: [{ ...A, holder: "z" }, TWIN] },
    ],
    [
      "edits every item in place",
      { split: [A, B] },
      { split: ["a", "b"].map((holder) => ({ ...shown(holder), share: 1 })) },
      { split: [A, B].map((item) => ({ ...item, share: 1 })) },
    ],
    ["drops and adds items", { split: [A, B] }, { split: [shown("b"), C, TWIN] }, { split: [B, C, TWIN] }],
    ["moves items", { split: [A, TWIN, B] }, { split: ["b", "a", "a"].map(shown) }, { split: [B, A, TWIN] }],
    [
      "moves items without their masks",
      { split: [A, B] },
      { split: [{ holder: "b" }, { holder: "a" }] },
      { split: [B, A] },
    ],
    [
      "moves items whose keys are reordered",
      { split: [A, B] },
      { split: ["b", "a"].map((holder) => ({ iban: "***", holder })) },
      { split: [B, A] },
    ],
  ]) {
    test(name, async ({ app, mockLlm, restart }) => {
      await calling({ app, mockLlm }, callTool(PayTool, { cents: 5, ...original }));
      await restart();
      await app.resume("t", edit(edited));
      expect(ran()).toEqual([{ cents: 4, ...expected }]);
    });
  }

  for (const [name, original, edited, path] of [
    [
      "an item that moved and changed",
      { split: [A, B] },
      { split: [shown("b"), shown("z")] },
      "split[1].iban",
    ],
    [
      "items that all moved and changed",
      { split: [A, B] },
      { split: ["b", "a"].map((holder) => ({ ...shown(holder), share: 1 })) },
      "split[0].iban",
    ],
    [
      "an item that changed and took a dropped one's place",
      { split: [A, B] },
      { split: [{ ...shown("b"), share: 1 }, C] },
      "split[0].iban",
    ],
    ["one of two look-alikes", { split: [A, TWIN] }, { split: [shown("a")] }, "split[0].iban"],
    [
      "an item made to look like another",
      { split: [A, B] },
      { split: [shown("b"), shown("b")] },
      "split[0].iban",
    ],
    ["a renamed entry", { byBank: { x: A } }, { byBank: { y: shown("a") } }, "byBank.y.iban"],
    ["a mask that hides nothing", {}, { pin: "***" }, "pin"],
  ]) {
    test(`does not guess the secret of ${name}`, async ({ app, mockLlm }) => {
      await calling({ app, mockLlm }, callTool(PayTool, { cents: 5, ...original }));
      const error = await failureOf(app.resume("t", edit(edited)));
      expect(error.issues[0].path).toBe(path);
      expect(error.message).not.toContain("secret of");
      expect((await app.pauses.list()).items).toHaveLength(1);
    });
  }
});
