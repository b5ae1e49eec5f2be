import {
  type Exit,
  type FlowGraph,
  type FlowNode,
  type Gather,
  type InputField,
  type Items,
  JOIN,
  known,
  type LaunchNode,
  type Shape,
  type StepNode,
  type Undo,
  type Write,
} from "@agboss/core";
import { compareText } from "../model/component.js";
import type { NodeSpans, Notation } from "../model/flow.js";
import { itemShapeOf, labelOf, STEP_FAILURE } from "../model/shapes.js";
import type { ClassRef } from "../model/value.js";
import type { DraftExit, DraftLaunch, DraftNode, DraftStep, DraftUndo, Given } from "./draft.js";
import { numberCopies, yieldOf } from "./yields.js";

function readsAt(node: DraftNode): InputField[] {
  return node.kind === "launch" ? [] : [...node.reads, ...(node.undo?.node.reads ?? [])];
}

/** Every shape that a node, or its undo, reads or gives. */
export function shapesAt(node: DraftNode): Shape[] {
  if (node.kind === "launch") {
    const source = node.items?.source;
    const item = source && "list" in source ? [source.list, itemShapeOf(source.list)] : [];
    return [...item, ...node.gathers.flatMap(({ from, into, about = [] }) => [...from, into, ...about])];
  }
  const all = readsAt(node).flatMap(({ shapes }) => shapes);
  for (const { gives } of node.exits) for (const { shape, about = [] } of gives) all.push(shape, ...about);
  return all;
}

/** Turns a draft into the manifest's graph. Everything is sorted, so the order that it was written in is gone. */
export class Assembly {
  readonly graph: FlowGraph;
  readonly spans: NodeSpans[] = [];
  private readonly nodeIndexes: ReadonlyMap<DraftNode, number>;
  private readonly slotIndexes: ReadonlyMap<string, number>;
  /** The alternatives of each `oneOf` that some node reads. */
  private readonly unions: readonly (readonly Shape[])[];

  constructor(
    drafts: readonly DraftNode[],
    private readonly notation: Notation,
    private readonly errorName: (error: ClassRef) => string,
  ) {
    const nodes = drafts.toSorted((a, b) => compareText(a.name, b.name));
    const reads = nodes.flatMap(readsAt);
    const unions = new Map(
      reads.filter(({ shapes }) => shapes.length > 1).map(({ shapes }) => [labelOf(shapes), shapes]),
    );
    const labels = [
      ...new Set([...nodes.flatMap(shapesAt).map(({ label }) => label), ...unions.keys()]),
    ].sort(compareText);
    const withHistory = new Set(reads.filter(({ history }) => history).map(({ shapes }) => labelOf(shapes)));
    this.unions = [...unions.values()];
    this.nodeIndexes = new Map(nodes.map((node, index) => [node, index]));
    this.slotIndexes = new Map(labels.map((label, index) => [label, index]));
    this.graph = {
      nodes: nodes.map((node) => this.node(node)),
      slots: labels.map((label) => ({ label, keepsHistory: flag(withHistory.has(label)) })),
      failureSlot: this.slotIndexes.get(STEP_FAILURE.label),
    };
  }

  private node(draft: DraftNode): FlowNode {
    const exits = draft.exits.filter(({ to }) => to).sort((a, b) => compareText(a.label, b.label));
    const handlers = draft.handlers.toSorted((a, b) =>
      compareText(this.errorName(a.error), this.errorName(b.error)),
    );
    const spansOf = (edges: readonly Pick<DraftExit, "span">[]): NodeSpans["exits"] =>
      edges.map(({ span }) => span);
    this.spans.push({
      node: draft.span,
      exits: spansOf(exits),
      handlers: spansOf(handlers),
      branches: spansOf(draft.kind === "launch" ? draft.branches : []),
    });
    const base = {
      name: draft.name,
      depth: draft.depth,
      exits: exits.map((exit) => this.exit(exit)),
      handlers: handlers.map(({ error, to, ownOnly }) => ({
        error: this.errorName(error),
        to: this.indexOf(to),
        ownOnly,
      })),
    };
    return Object.assign(base, draft.kind === "launch" ? this.launch(draft) : this.step(draft));
  }

  private step(draft: DraftStep): Omit<StepNode, "name" | "depth" | "exits" | "handlers"> {
    const { part } = draft.component;
    // In paths data goes by declared fields, so a typed result reaches no model that did not ask for it.
    const answersText = part.kind === "agent" && part.answers.length === 0;
    const isUntyped = part.kind === "action" && !part.input;
    const isStep = ["agent", "action", "pause", "workflow"].includes(draft.kind);
    const result =
      part.kind !== "finish" ? undefined : part.input ? "handler" : draft.reads[0] ? "slot" : "latestText";
    return {
      kind: draft.kind,
      component: part.id,
      reads: this.reads(draft),
      maxVisits: "maxVisits" in part ? part.maxVisits : undefined,
      maxModelCalls: part.kind === "agent" ? part.maxModelCalls : undefined,
      contributes: flag(answersText || isUntyped || (isStep && this.notation === "transitions")),
      picksBranches: flag(draft.picksBranches),
      result,
      passesTask: flag(draft.passesTask),
      undo: draft.undo && this.undo(draft.undo),
      isUndo: flag(draft.isUndo),
      commits: flag(draft.commits),
    };
  }

  private undo({ node, committedBy }: DraftUndo): Undo {
    const { name, kind, component, passesTask } = node;
    const outside = { name, depth: 0, exits: [], handlers: [] };
    return {
      node: {
        ...outside,
        kind,
        component: component.part.id,
        reads: this.reads(node),
        passesTask: flag(passesTask),
      },
      committedBy,
    };
  }

  private reads({ reads }: DraftStep): StepNode["reads"] {
    return reads.map(({ name, shapes, optional, history }) => ({
      field: name,
      slot: this.slotOf(shapes),
      optional,
      history,
    }));
  }

  private launch(draft: DraftLaunch): Omit<LaunchNode, "name" | "depth" | "exits" | "handlers"> {
    numberCopies(draft);
    return {
      kind: "launch",
      branches: draft.branches.map(({ to, copy, onDemand, skipsFailure }) => ({
        to: this.indexOf(to),
        copy,
        onDemand: flag(onDemand),
        skipsFailure: flag(skipsFailure),
      })),
      items: this.items(draft),
      maxConcurrency: draft.maxConcurrency,
      quorum: draft.quorum,
      gathers: this.gathers(draft).sort((a, b) => a.slot - b.slot),
    };
  }

  private items({ items }: DraftLaunch): Items | undefined {
    if (!items) return undefined;
    const { source, maxItems, truncates } = items;
    return {
      source:
        "list" in source
          ? {
              from: "slot",
              slot: this.slotOf([source.list]),
              item: this.write({ shape: itemShapeOf(source.list) }),
            }
          : { from: "strategy", ...source },
      maxItems,
      truncates: flag(truncates),
    };
  }

  private gathers(draft: DraftLaunch): Gather[] {
    const stated = draft.gathers.map(({ mode, from, into, about }) => ({
      mode,
      from: from.map((shape) => this.slotOf([shape])),
      slot: this.slotOf([into]),
      about: about?.map((shape) => this.slotOf([shape])),
    }));
    const unions = this.unions
      .filter((shapes) => draft.gathers.some(({ into }) => shapes.some(({ label }) => label === into.label)))
      .map((shapes): Gather => {
        const slot = this.slotOf(shapes);
        return { mode: yieldOf(draft, shapes).isCertain ? "one" : "ifWritten", from: [slot], slot };
      });
    return [...stated, ...unions];
  }

  private exit({ label, gives, to }: DraftExit): Exit {
    return { label, writes: gives.map((given) => this.write(given)), to: this.indexOf(to ?? "join") };
  }

  private write({ shape, field, about }: Given): Write {
    const unions = this.unions.filter((shapes) => shapes.some(({ label }) => label === shape.label));
    return {
      shape,
      slots: [[shape], ...unions].map((shapes) => this.slotOf(shapes)),
      field,
      about: about?.map((one) => this.slotOf([one])),
    };
  }

  private slotOf(shapes: readonly Shape[]): number {
    return known(this.slotIndexes.get(labelOf(shapes)), "a shape's slot");
  }

  private indexOf(node: DraftNode | "join"): number {
    return node === "join" ? JOIN : known(this.nodeIndexes.get(node), "a node's index");
  }
}

/** The manifest leaves out a flag that is off. */
function flag(isOn: boolean | undefined): true | undefined {
  return isOn ? true : undefined;
}
