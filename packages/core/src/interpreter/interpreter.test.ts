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

const undo = (name: string, kind = "action") => ({ node: step(kind, name, { isUndo: true }) });

/**
 * A loop around a quorum of agents over items, under a step limit: races decide much of what happens. Each branch has
 * two steps to undo, one by a workflow, and a side path that undoes the other in the flow.
 */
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
      exits: [to(5, [{ shape: item, slots: [0] }])],
      undo: undo("refund"),
    }),
    step("router", "router", { maxVisits: 3, exits: [to(1, [], "again"), to(7, [], "finish")] }),
    step("finish", "finish", { reads: [{ field: "", slot: 1 }], result: "slot" }),
    step("action", "book", {
      depth: 1,
      exits: [to(JOIN)],
      handlers: [{ error: "Error", to: 6 }],
      undo: undo("reversal", "workflow"),
    }),
    step("action", "refund", { depth: 1, exits: [to(JOIN)], isUndo: true }),
    step("pause", "consent", { exits: [to(4)] }),
  ],
} as FlowGraph;

const reversal = {
  slots: [],
  nodes: [
    step("start", "start", { exits: [to(1)] }),
    step("action", "unbook", { exits: [to(2)], undo: undo("rebook") }),
    step("pause", "confirm", { exits: [to(3)] }),
    step("finish", "finish", { result: "latestText" }),
  ],
} as FlowGraph;

function interpret() {
  const commands: string[] = [];
  const open = new Map<string, Effect>();
  const waiters = new Map();
  const plan = { id: "workflow", name: "workflow", graph };
  const interpreter = new Interpreter(
    plan,
    (id) => ({ id, name: id, graph: reversal }),
    { start: "start", lengths: { "": 5 }, maxSteps: { workflow: 17 }, undoWaitMs: 10 },
    {
      start(effect, waiter) {
        commands.push(`start ${JSON.stringify(effect)}`);
        open.set(effect.key, effect);
        waiters.set(effect.key, waiter);
      },
      abort: ({ key }) => void (commands.push(`abort ${key}`), open.delete(key)),
      interrupt: ({ key }) => void commands.push(`interrupt ${key}`),
    },
  );
  const accept = (entry: number, outcome: Outcome) =>
    interpreter.accept(entry, outcome, waiters.get(outcome.key));
  return { interpreter, commands, open, accept };
}

function outcomeOf({ key, kind }: Effect, choice: number): Outcome {
  if (kind === "refuse" || (kind !== "timer" && choice % 11 === 1)) {
    const late = kind === "step" ? [undefined, {}, "unknown"][choice % 3] : undefined;
    return { type: "failed", key, classes: [[]], late };
  }
  const calls = { indexes: [0, 1], gated: [1], limit: 3 };
  const facts = {
    model: [{ gave: "Item" }, { gave: "Item" }, { invalid: true }, { calls }][choice % 4],
    step: { routes: [choice % 3 === 0 ? "finish" : "again"] },
    ask: { opens: [undefined, "approval", "question"][choice % 3] },
    tool: { skipped: choice % 5 === 0 || undefined },
    vote: { accepted: choice % 4 > 0 },
  };
  return { type: "succeeded", key, ...facts[kind] };
}

/** Runs to the end, taking from the stream which effect ends next and how, and when a cancel comes. */
function race(choices: Iterator<number>) {
  const live = interpret();
  const journal: Outcome[] = [];
  const next = () => choices.next().value;
  while (!live.interpreter.end) {
    const effects = [...live.open.values()];
    const isPaused = effects.every(({ kind }) => kind === "pause");
    const outcome: Outcome =
      live.interpreter.takesCancel && next() % (isPaused ? 3 : 61) === 1
        ? { type: "cancelled", classes: [[]], ...(isPaused && { drops: true }) }
        : outcomeOf(effects[next() % effects.length], next());
    if (outcome.type !== "cancelled") live.open.delete(outcome.key);
    expect(live.accept(journal.push(outcome), outcome)).toBe(true);
  }
  return { ...live, journal };
}

function forEveryRace(check: (run: ReturnType<typeof race>) => void) {
  const property = fc.property(fc.infiniteStream(fc.noBias(fc.nat(9999))), (choices) => check(race(choices)));
  fc.assert(property, { seed: 1, numRuns: 300 });
}

test("however effects race, feeding the outcomes back in order asks for the same effects and ends the same", () => {
  const seen = new Set();
  forEveryRace(({ interpreter, commands, open, journal }) => {
    const keys = commands
      .filter((command) => command.startsWith("start"))
      .map((command) => JSON.parse(command.slice(6)).key);
    expect(keys).toEqual([...new Set(keys)]);
    expect([...open.keys()]).toEqual([]);

    const replayed = interpret();
    JSON.parse(JSON.stringify(journal)).forEach((outcome: Outcome, index: number) =>
      replayed.accept(index + 1, outcome),
    );
    expect(replayed.commands).toEqual(commands);
    expect(replayed.interpreter.end).toEqual(interpreter.end);
    expect(replayed.interpreter.path()).toEqual(interpreter.path());
    expect(replayed.interpreter.compensations).toEqual(interpreter.compensations);

    seen.add(interpreter.end.status);
    if (journal.some(({ drops }) => drops)) seen.add("dropped");
    for (const { status } of interpreter.compensations) seen.add(`undo ${status}`);
  });
  expect(seen).toEqual(
    new Set(["finished", "failed", "dropped", "undo done", "undo failed", "undo unknown"]),
  );
});

test("however effects race, no undo is stopped or repeated, and a failed run undoes every step that acted", () => {
  forEveryRace(({ interpreter, commands, journal }) => {
    const isUndo = /^(abort|interrupt) (refund|.*:compensation)[^!?]*$/;
    expect(commands.filter((command) => isUndo.test(command))).toEqual([]);

    const undone = interpreter.compensations
      .filter(({ status }) => status !== "unknown")
      .map(({ key }) => key);
    expect(undone).toEqual([...new Set(undone)]);
    if (interpreter.end.status === "finished") return;
    const acted = journal.flatMap(({ type, key = "", gave, skipped, late }) => {
      const [, visit, turn, call] = /^((?:agent|book)(?:#\d)?:\d)(@\d)?(\.\d)?$/.exec(key) ?? [];
      const hasActed = type === "succeeded" ? (call ? !skipped : !turn || gave) : typeof late === "object";
      return visit && hasActed ? [visit] : [];
    });
    expect(undone).toEqual(expect.arrayContaining(acted));
  });
});

test("an outcome that nothing waits for is refused", () => {
  const { accept, commands } = interpret();
  const before = [...commands];
  expect(accept(1, { type: "succeeded", key: "renamed:0@1", gave: "Item" })).toBe(false);
  expect(commands).toEqual(before);
});
