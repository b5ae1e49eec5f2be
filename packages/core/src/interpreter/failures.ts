import type { Refusal, Visit } from "../effects/effect.js";
import type { Handle, Held } from "../effects/handle.js";
import { known } from "../manifest/common.js";
import type { FlowNode } from "../manifest/graph.js";
import type { Failed, Task } from "./scheduler.js";

/** A failure as a value that a side path or a join can read. */
export function heldFailure(failure: Failed): Held {
  const { node, component, itemIndex } = known(failure.origin, "a failure's origin");
  const handle: Handle = { kind: "failure", entry: failure.entry, node, itemIndex };
  return { handle, producer: component, label: "StepFailureDto", length: undefined };
}

/** Fails the current step. The refusal goes through the journal, like every other failure. */
export function* refuse(key: string, node: FlowNode, refusal: Refusal, ends?: Visit): Task<never> {
  yield { kind: "refuse", key: `${key}!${refusal.rule}`, node: node.name, refusal, ends };
  throw new Error("Internal error in agboss: the engine let a refusal succeed.");
}
