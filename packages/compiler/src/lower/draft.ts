import type { ComponentId, Gather, InputField, NodePart, Quorum, Shape, StepKind } from "@agboss/core";
import type { Component } from "../model/component.js";
import type { Span } from "../model/span.js";
import type { ClassRef } from "../model/value.js";

// A flow while it is being lowered: nodes point at each other, and data goes by shape instead of by slot.

export interface Given {
  readonly shape: Shape;
  readonly field?: string | undefined;
  /** Given without being declared, such as an agent's text. A path need not state it. */
  readonly isImplied?: boolean;
  about?: readonly Shape[];
}

export interface DraftExit {
  readonly label: string;
  readonly gives: Given[];
  to: DraftNode | "join" | undefined;
  /** Where the flow names the target. */
  span: Span;
}

export interface DraftHandler {
  readonly error: ClassRef;
  to: DraftNode | "join";
  readonly span: Span;
  readonly ownOnly?: true;
}

interface DraftBase {
  readonly name: string;
  /** Where the flow first names it. */
  readonly span: Span;
  readonly exits: DraftExit[];
  readonly handlers: DraftHandler[];
  depth: number;
  continuedAt?: Span;
}

export interface DraftStep extends DraftBase {
  readonly kind: StepKind;
  readonly component: Component<NodePart>;
  readonly reads: readonly InputField[];
  /** What it reads or gives is not fully known, because of a mistake that is reported elsewhere. */
  readonly isBroken: boolean;
  readonly passesTask?: boolean;
  readonly undo?: DraftUndo | undefined;
  picksBranches?: boolean;
  isUndo?: boolean;
  commits?: boolean;
}

export interface DraftUndo {
  /** It is not among the flow's nodes. */
  readonly node: DraftStep;
  readonly committedBy: ComponentId | undefined;
}

export interface DraftBranch {
  readonly to: DraftStep;
  readonly span: Span;
  readonly onDemand?: boolean;
  readonly skipsFailure?: boolean;
  copy?: number;
}

export interface DraftItems {
  readonly source: { readonly list: Shape } | { readonly strategy: ComponentId; readonly batchSize: number };
  readonly maxItems: number | undefined;
  readonly truncates?: boolean;
}

export interface DraftGather {
  readonly mode: Gather["mode"];
  readonly from: readonly Shape[];
  readonly into: Shape;
  readonly about?: readonly Shape[] | undefined;
}

export interface DraftLaunch extends DraftBase {
  readonly kind: "launch";
  readonly branches: DraftBranch[];
  readonly gathers: DraftGather[];
  items?: DraftItems | undefined;
  maxConcurrency?: number | undefined;
  quorum?: Quorum | undefined;
}

export type DraftNode = DraftStep | DraftLaunch;

export function classNameOf(node: DraftStep): string {
  return node.component.part.className;
}

/** Where a node's exits lead, short of a join. */
export function targetsOf(node: DraftNode): DraftNode[] {
  return node.exits.flatMap(({ to }) => (typeof to === "object" ? [to] : []));
}
