import type { ComponentId, FlowGraph, Shape } from "@agboss/core";
import type { Span } from "./span.js";

export type Notation = "paths" | "transitions";

/** Where the flow names one node, and the targets of its edges. The lists run beside the node's own. */
export interface NodeSpans {
  readonly node: Span;
  readonly exits: readonly Span[];
  readonly handlers: readonly Span[];
  readonly branches: readonly Span[];
}

/** A workflow's graph, with what the rules need to point at the source. */
export interface LoweredFlow {
  readonly workflow: ComponentId;
  /** Only naming rules, and the wording of messages, may depend on it. */
  readonly notation: Notation;
  readonly graph: FlowGraph;
  /** One for each node. */
  readonly spans: readonly NodeSpans[];
  /** The whole `flow`. */
  readonly span: Span;
  /** Every shape that the flow reads or gives, and a node that does. */
  readonly shapes: readonly { readonly shape: Shape; readonly span: Span }[];
  /** False when a mistake left edges out, so that a node may only seem cut off. */
  readonly hasEveryEdge: boolean;
  /** False when a mistake leaves it unknown what some node gives. */
  readonly knowsEveryValue: boolean;
}
