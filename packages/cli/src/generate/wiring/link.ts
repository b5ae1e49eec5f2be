import type { Span } from "@agboss/compiler";
import type { FlowNode, Shape, StepNode } from "@agboss/core";
import type { Export, Use } from "../source/imports.js";

/** A new agent, action or pause, as a flow names it. */
export interface Step {
  readonly kind: "agent" | "action" | "pause";
  readonly class: Export;
  /** What it declares as its output. */
  readonly returns: ((use: Use) => string) | undefined;
}

/** An edge that the flow's source spells out, so that a node can be put on it. A router's routes are not links. */
export interface Link {
  readonly from: FlowNode;
  readonly to: StepNode;
  readonly span: Span;
  /** The one value that is always given along it, if there is one. */
  readonly carries: Shape | undefined;
  /** It is one case of a `.switch`, so only some runs of `from` take it. */
  readonly isCase?: boolean;
  readonly insertStep: (step: Step) => void;
  /** Absent where a router cannot have the target as a route. */
  readonly insertRouter: ((router: Export) => void) | undefined;
}

/** What generators do to a flow, in either notation. */
export interface FlowEditor {
  links(): Link[];
  /** Continues a router's new route through a step to a node that the flow has already. */
  addRoute(router: StepNode, step: Step, to: StepNode): void;
}

export function carriedBy(from: FlowNode, to: number): Shape | undefined {
  const [exit, otherExit] = from.exits.filter((one) => one.to === to);
  const [write, otherWrite] = exit?.writes ?? [];
  return otherExit || otherWrite ? undefined : write?.shape;
}
