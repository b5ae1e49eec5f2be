import { describe, expect, it } from "vitest";
import { type FlowNode, type Gather, JOIN } from "./graph.js";
import { producersOf } from "./producers.js";

const SLOT = 0;
const shape = { dto: "ValueDto", label: "ValueDto", list: false };

const step = (depth: number, to: number, writes: boolean, onError?: number): FlowNode => ({
  kind: "action",
  name: "",
  component: "",
  depth,
  reads: [],
  exits: [{ label: "", to, writes: writes ? [{ shape, slots: [SLOT] }] : [] }],
  handlers: onError === undefined ? [] : [{ error: "Error", to: onError }],
});

const launch = (depth: number, branches: number[], to: number, mode?: Gather["mode"]): FlowNode => ({
  kind: "launch",
  name: "",
  depth,
  branches: branches.map((branch) => ({ to: branch })),
  exits: [{ label: "", to, writes: [] }],
  handlers: [],
  gathers: mode ? [{ mode, from: [SLOT], slot: SLOT }] : [],
});

const atLast = (...nodes: FlowNode[]) =>
  producersOf({ nodes: [...nodes, step(0, JOIN, false)], slots: [shape] }, nodes.length, SLOT);

describe("producersOf", () => {
  it("leaves out a value that is always replaced, unless its replacement can fail", () => {
    expect(atLast(step(0, 1, true), step(0, 2, true))).toEqual([1]);
    expect(atLast(step(0, 1, true), step(0, 2, true, 2))).toEqual([0, 1]);
  });

  it.each([
    ["one", [2]],
    ["optional", [2]],
    ["ifWritten", [0, 2]],
    [undefined, [0]],
  ] as const)("follows a join that gathers by %s", (mode, producers) => {
    const branches = [step(1, JOIN, true), step(1, JOIN, false)];
    expect(atLast(step(0, 1, true), launch(0, [2, 3], 4, mode), ...branches)).toEqual(producers);
  });

  it("follows a launch inside a launch", () => {
    const outer = [step(0, 1, true), launch(0, [2], 4, "one")];
    expect(atLast(...outer, launch(1, [3], JOIN, "one"), step(2, JOIN, true))).toEqual([3]);
  });

  it("follows a handler that leads out of a launch", () => {
    const branch = [step(1, 3, true), step(1, JOIN, false, 4)];
    expect(atLast(step(0, 1, true), launch(0, [2], 4), ...branch)).toEqual([0, 2]);
  });
});
