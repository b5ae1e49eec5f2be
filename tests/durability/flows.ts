import type { Block, Flow, Step } from "./generated/model.js";

// Flows for the tests that need a particular shape.

const flow = (name: string, ...blocks: Block[]): Flow => ({ name, blocks, last: { name: `${name}last` } });
const step = (name: string, more?: Partial<Step>): Block => ({
  name,
  kind: "step",
  step: { name, hasUndo: true, ...more },
});
const items = (name: string, count: number, window: number, target: Step | Flow): Block => ({
  name,
  kind: "items",
  count,
  window,
  skips: false,
  target,
});
const agent = (name: string): Block => ({ name, kind: "agent", decision: "approve", hasUndo: true });

export const PLAIN = flow("plain", step("reserve"), step("charge"));
export const WIDE = flow(
  "wide",
  items("parcels", 300, 300, { name: "parcel", hasUndo: true, isAsync: true }),
);
export const LONG = flow("long", items("letters", 400, 1, { name: "letter" }));
export const FAILING = flow(
  "failing",
  step("flight"),
  step("hotel"),
  step("car"),
  step("bill", { fails: "always" }),
);
export const APPROVING = flow("approving", agent("teller"));
export const TWO_APPROVALS = flow("twice", items("claims", 2, 2, flow("claim", agent("clerk"))));
export const WAITING = flow("waiting", step("deposit"), step("idle", { hasUndo: false, waits: "forever" }));
