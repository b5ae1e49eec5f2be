import fc from "fast-check";
import { expect, test } from "vitest";
import { type Effect, type FlowGraph, Interpreter, JOIN, type Outcome } from "../index.js";

const list = { dto: "Item", label: "listOf(Item)", list: true };
const item = { dto: "Item", label: "Item", list: false };
const step = (kind, name, rest) => ({
  kind,
  name,
  component: name,
  depth: 0,
  reads: [],
  exits: [],
  handlers: [],
  ...rest,
});
const to = (target: number, writes = [], label = "") => ({ label, writes, to: target });

/** A loop around a quorum of agents over items, under a step limit: races decide much of what happens. */
const graph = {
  slots: [{ label: "Item" }, { label: "listOf(Item)" }],
  nodes: [
    step("start", "start", { exits: [to(1, [{ shape: list, slots: [1] }])] }),
    {
      kind: "launch",
      name: "launch",
      depth: 0,
      branches: [{ to: 2 }],
      items: { source: { from: "slot", slot: 1, item: { shape: item, slots: [0] } }, maxItems: 9 },
      maxConcurrency: 3,
      quorum: { groups: [{ priority: 1, min: 2, max: 3 }], acceptedBy: [["arbiter"]], deadlineMs: 10 },
      gathers: [{ mode: "list", from: [0], slot: 1 }],
      exits: [to(3)],
      handlers: [{ error: "Error", to: 3 }],
    },
    step("agent", "agent", {
      depth: 1,
      maxModelCalls: 3,
      reads: [{ field: "item", slot: 0 }],
      exits: [to(JOIN, [{ shape: item, slots: [0] }])],
    }),
    step("router", "router", { maxVisits: 3, exits: [to(1, [], "again"), to(4, [], "finish")] }),
    step("finish", "finish", { reads: [{ field: "", slot: 1 }], result: "slot" }),
  ],
} as FlowGraph;

function interpret() {
  const commands: string[] = [];
  const open = new Map<string, Effect>();
  const plan = { id: "workflow", name: "workflow", graph };
  const interpreter = new Interpreter(
    plan,
    () => plan,
    { start: "start", lengths: { "": 5 }, maxSteps: { workflow: 11 } },
    {
      start: (effect) =>
        void (commands.push(`start ${JSON.stringify(effect)}`), open.set(effect.key, effect)),
      abort: ({ key }) => void (commands.push(`abort ${key}`), open.delete(key)),
    },
  );
  return { interpreter, commands, open };
}

function outcomeOf({ key, kind }: Effect, choice: number): Outcome {
  if (choice % 29 === 1) return { type: "cancelled", classes: [[]] };
  if (kind === "refuse" || choice % 11 === 1) return { type: "failed", key, classes: [[]] };
  const facts = {
    model: [{ gave: "Item" }, { gave: "Item" }, { invalid: true }, { calls: { indexes: [0, 1], limit: 3 } }][
      choice % 4
    ],
    step: { routes: [choice % 3 === 0 ? "finish" : "again"] },
    vote: { accepted: choice % 4 > 0 },
  };
  return { type: "succeeded", key, ...facts[kind] };
}

test("however effects race, feeding the outcomes back in order asks for the same effects and ends the same", () => {
  const endings = new Set();
  const property = fc.property(fc.infiniteStream(fc.nat(9999)), (choices) => {
    const live = interpret();
    const journal: Outcome[] = [];
    while (!live.interpreter.end) {
      const effects = [...live.open.values()];
      const outcome = outcomeOf(effects[choices.next().value % effects.length], choices.next().value);
      if (outcome.type !== "cancelled") live.open.delete(outcome.key);
      expect(live.interpreter.accept(journal.push(outcome), outcome)).toBe(true);
    }
    const keys = live.commands
      .filter((command) => command.startsWith("start"))
      .map((command) => JSON.parse(command.slice(6)).key);
    expect(keys).toEqual([...new Set(keys)]);
    expect([...live.open.keys()]).toEqual([]);

    const replayed = interpret();
    JSON.parse(JSON.stringify(journal)).forEach((outcome: Outcome, index: number) =>
      replayed.interpreter.accept(index + 1, outcome),
    );
    expect(replayed.commands).toEqual(live.commands);
    expect(replayed.interpreter.end).toEqual(live.interpreter.end);
    expect(replayed.interpreter.path()).toEqual(live.interpreter.path());
    endings.add(live.interpreter.end.status);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(endings).toEqual(new Set(["finished", "failed"]));
});

test("an outcome that nothing waits for is refused", () => {
  const { interpreter, commands } = interpret();
  const before = [...commands];
  expect(interpreter.accept(1, { type: "succeeded", key: "renamed:0@1", gave: "Item" })).toBe(false);
  expect(commands).toEqual(before);
});
