import type { FlowGraph, NodePart, Part, StepKind } from "@agboss/core";
import type { Report } from "../diagnostics/finding.js";
import { type Component, type ComponentOf, type Components, NODE_KINDS } from "../model/component.js";
import { Expect } from "../model/expect.js";
import type { Notation } from "../model/flow.js";
import type { Place } from "../model/places.js";
import { ShapeReader } from "../model/shapes.js";
import type { Span } from "../model/span.js";
import type { Value } from "../model/value.js";
import {
  classNameOf,
  type DraftExit,
  type DraftLaunch,
  type DraftNode,
  type DraftStep,
  type DraftUndo,
} from "./draft.js";
import { interfaceOf, nestedInterface, type NodeInterface } from "./interfaces.js";

export const KIND_NAMES: Readonly<Record<StepKind, string>> = {
  start: "a start",
  agent: "an agent",
  action: "an action",
  router: "a router",
  pause: "a pause",
  workflow: "a workflow",
  finish: "a finish",
};

function isNode(component: Component | undefined): component is Component<NodePart> {
  return !!component && (NODE_KINDS.includes(component.part.kind) || component.part.kind === "quorumRouter");
}

/** The graph of a workflow that another one nests, if it could be lowered whole. */
export type NestedGraph = (workflow: ComponentOf<"workflow">, at: Span) => FlowGraph | undefined;

/** Collects one workflow's nodes and edges, and holds the rules that both notations share. */
export class FlowBuilder {
  readonly nodes: DraftNode[] = [];
  /** Reports mistakes that leave an edge out. */
  readonly edges: Expect;
  /** Reports mistakes that leave the graph whole. */
  readonly expect: Expect;
  readonly shapes: ShapeReader;
  private readonly steps = new Map<string, DraftStep>();
  /** The classes reported as no nodes: a flow may name each many times. */
  private readonly strangers = new Set<string>();

  constructor(
    readonly components: Components,
    readonly notation: Notation,
    readonly report: Report,
    private readonly nestedGraph: NestedGraph,
  ) {
    this.edges = new Expect(report);
    this.expect = new Expect(report);
    this.shapes = new ShapeReader(this.expect, ({ ref, span }) => {
      const isDto = !!components.ofKind(ref.id, "dto");
      if (!isDto) this.expect.report("dto.not-a-dto", span, `${ref.name} is not a DTO.`);
      return isDto;
    });
  }

  /** The node at a place; the first mention creates it. */
  step({
    ref,
    name,
    span,
  }: Pick<Place, "name" | "span"> & { ref: { id: string; name: string } }): DraftStep | undefined {
    const component = this.components.get(ref.id);
    if (!isNode(component)) {
      const what = component
        ? `a ${describeKind(component.part)}, not a node`
        : "not a node: it has no decorator";
      if (!this.strangers.has(ref.id)) this.edges.report("graph.not-a-node", span, `${ref.name} is ${what}.`);
      this.strangers.add(ref.id);
      return undefined;
    }
    const placeName = name ?? component.part.name;
    const key = `${ref.id} ${placeName}`;
    let step = this.steps.get(key);
    if (!step) {
      const known = this.interfaceOf(component, span);
      const { kind, reads, exits, passesTask } = known ?? UNKNOWN_WORKFLOW;
      step = {
        kind,
        name: placeName,
        component,
        span,
        reads,
        exits: exits.map(({ label, gives }) => ({ label, gives: [...gives], to: undefined, span })),
        handlers: [],
        depth: 0,
        isBroken: component.broken || !known,
        passesTask,
        undo: this.undoOf(component, span),
      };
      this.steps.set(key, step);
      this.nodes.push(step);
    }
    return step;
  }

  /** Named after what comes before it, so that the name survives changes elsewhere in the flow. */
  launch(after: DraftNode, exits: readonly DraftExit[], span: Span): DraftLaunch {
    const isOneOfSeveral = exits.length < after.exits.length || after.kind === "router";
    const label = isOneOfSeveral ? (exits[0]?.label ?? "") : "";
    const launch = this.newLaunch([after.name, label, "launch"].filter(Boolean).join("."), span);
    for (const exit of exits) Object.assign(exit, { to: launch, span });
    return launch;
  }

  newLaunch(name: string, span: Span): DraftLaunch {
    const launch: DraftLaunch = {
      kind: "launch",
      name,
      span,
      exits: [{ label: "", gives: [], to: undefined, span }],
      handlers: [],
      depth: 0,
      branches: [],
      gathers: [],
    };
    this.nodes.push(launch);
    return launch;
  }

  /** Claims a node's one continuation. Returns false, with a report, if it cannot have this one. */
  continue(node: DraftStep, span: Span): boolean {
    if (node.kind === "finish") {
      this.edges.report("graph.after-finish", span, `Nothing can follow the finish ${classNameOf(node)}.`);
      return false;
    }
    if (node.continuedAt) {
      this.edges.report("flow.continuation-twice", span, `${classNameOf(node)} is continued a second time.`, {
        related: [{ span: node.continuedAt, message: "It is first continued here." }],
      });
      return false;
    }
    node.continuedAt = span;
    return true;
  }

  connect(exits: readonly DraftExit[], to: DraftStep | undefined, span: Span): void {
    if (!to || !this.canBeEntered(to, span)) return;
    for (const exit of exits) Object.assign(exit, { to, span });
  }

  addHandler(node: DraftNode, errorValue: Value, to: DraftStep | undefined, span: Span): void {
    const error = this.edges.class(errorValue, "What a handler catches", "flow.not-an-error-class")?.ref;
    if (!error || !to || !this.canBeEntered(to, span)) return;
    const earlier = node.handlers.find((handler) => handler.error.id === error.id);
    if (![error.id, ...error.ancestors].includes("global#Error")) {
      this.edges.report("flow.not-an-error-class", errorValue.span, `${error.name} does not extend Error.`);
    } else if (node.kind === "start" || node.kind === "finish") {
      const code = node.kind === "finish" ? "graph.after-finish" : "flow.invalid";
      this.edges.report(
        code,
        errorValue.span,
        `${classNameOf(node)} is ${KIND_NAMES[node.kind]}, which has no handlers.`,
      );
    } else if (earlier) {
      this.edges.report(
        "flow.duplicate-error-handler",
        errorValue.span,
        `${error.name} already has a handler here.`,
        { related: [{ span: earlier.span, message: "The first handler leads here." }] },
      );
    } else {
      node.handlers.push({ error, to, span });
    }
  }

  private canBeEntered(node: DraftStep, span: Span): boolean {
    if (node.kind === "start") {
      this.edges.report(
        "graph.edge-to-start",
        span,
        `${classNameOf(node)} is a start, so no edge can lead to it.`,
      );
    }
    return node.kind !== "start";
  }

  private undoOf({ part, spans }: Component<NodePart>, mention: Span): DraftUndo | undefined {
    if (!("undo" in part) || part.undo === undefined) return undefined;
    const component = this.components.get(part.undo);
    if (!isNode(component)) return undefined;
    const span = spans.get("undo") ?? mention;
    const known = this.interfaceOf(component, span);
    const { kind, reads, passesTask } = known ?? UNKNOWN_WORKFLOW;
    const { name } = component.part;
    const isBroken = component.broken || !known;
    return {
      node: { kind, name, component, span, reads, exits: [], handlers: [], depth: 0, isBroken, passesTask },
      committedBy: part.committedBy,
    };
  }

  private interfaceOf(component: Component<NodePart>, span: Span): NodeInterface | undefined {
    const { part } = component;
    if (part.kind !== "workflow") return interfaceOf(part, this.notation);
    const graph = this.nestedGraph({ ...component, part }, span);
    const starts = graph?.nodes.filter(({ kind }) => kind === "start").length ?? 0;
    if (starts > 1) this.report("graph.nested-starts", span, `${part.className} has ${starts} starts.`);
    return graph && starts === 1 ? nestedInterface(graph, this.components, this.notation) : undefined;
  }
}

const UNKNOWN_WORKFLOW: NodeInterface = { kind: "workflow", reads: [], exits: [{ label: "", gives: [] }] };

function describeKind({ kind }: Part): string {
  return kind === "dto"
    ? "DTO"
    : kind === "application"
      ? "whole application"
      : kind === "arbiter"
        ? "quorum's arbiter"
        : kind;
}
