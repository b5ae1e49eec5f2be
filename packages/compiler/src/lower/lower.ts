import type { ComponentId, FlowGraph } from "@agboss/core";
import type { Findings } from "../diagnostics/finding.js";
import { compareText, type ComponentOf } from "../model/component.js";
import type { LoweredFlow, Notation } from "../model/flow.js";
import type { ProgramModel } from "../model/program.js";
import type { Span } from "../model/span.js";
import { chainOf, extentOf, type Value } from "../model/value.js";
import { Assembly, shapesAt } from "./assemble.js";
import { FlowBuilder } from "./builder.js";
import { classNameOf } from "./draft.js";
import { errorClassesIn, errorNamer } from "./error-classes.js";
import { PATH_SOURCES } from "./paths/grammar.js";
import { lowerPath } from "./paths/paths.js";
import { lowerTransitions, TRANSITION_SOURCES } from "./transitions/transitions.js";
import { markUndos } from "./undos.js";

/** Lowers every workflow of the project, and gives its component the graph. */
export function lowerWorkflows(model: ProgramModel, findings: Findings): Map<ComponentId, LoweredFlow> {
  const lowered = new Map<ComponentId, LoweredFlow>();
  const inProgress: ComponentOf<"workflow">[] = [];
  const errorName = errorNamer([...model.workflows.values()].flatMap(({ flow }) => flow ?? []));

  /** A parent needs its child's start and finishes, so children are lowered first. */
  function nestedGraph(child: ComponentOf<"workflow">, at: Span): FlowGraph | undefined {
    if (child.published) return child.part.graph;
    const from = inProgress.findIndex(({ part }) => part.id === child.part.id);
    if (from === -1) {
      const flow = lower(child);
      return flow?.hasEveryEdge && flow.knowsEveryValue ? flow.graph : undefined;
    }
    const names = [...inProgress.slice(from), child].map(({ part }) => part.className).join(" → ");
    const report = findings.reporterFor(inProgress.at(-1)?.part.id);
    report("graph.recursive-workflow", at, `${child.part.className} contains itself: ${names}.`);
    return undefined;
  }

  function lower(workflow: ComponentOf<"workflow">): LoweredFlow | undefined {
    const { id } = workflow.part;
    const value = model.workflows.get(id)?.flow;
    if (!value || lowered.has(id)) return lowered.get(id);

    const notation =
      (value.kind === "array" ? value.items.map(notationOf).find(Boolean) : undefined) ?? "paths";
    const builder = new FlowBuilder(model.components, notation, findings.reporterFor(id), nestedGraph);
    inProgress.push(workflow);
    build(builder, value);
    inProgress.pop();
    markUndos(builder);

    const { graph, spans } = new Assembly(builder.nodes, notation, errorName);
    const errorClasses = errorClassesIn(value)
      .map(({ ref, path }) => [errorName(ref), ["flow", ...path]] as const)
      .sort(([a], [b]) => compareText(a, b));
    model.components.add({
      ...workflow,
      part: { ...workflow.part, graph, errorClasses: Object.fromEntries(errorClasses) },
    });
    lowered.set(id, {
      workflow: id,
      notation,
      graph,
      spans,
      span: value.span,
      shapes: builder.nodes.flatMap((node) => shapesAt(node).map((shape) => ({ shape, span: node.span }))),
      hasEveryEdge: !builder.edges.failed,
      knowsEveryValue: !builder.nodes.some((node) => node.kind !== "launch" && node.isBroken),
    });
    return lowered.get(id);
  }

  for (const workflow of model.components.own("workflow")) lower(workflow);
  return lowered;
}

function notationOf(value: Value): Notation | undefined {
  const name = value.kind === "call" ? (chainOf(value)[0]?.name ?? "") : "";
  return PATH_SOURCES.includes(name)
    ? "paths"
    : TRANSITION_SOURCES.includes(name)
      ? "transitions"
      : undefined;
}

function build(flow: FlowBuilder, value: Value): void {
  const entries = flow.edges.list(value, "`flow`").filter((entry) => {
    const notation = notationOf(entry);
    if (!notation) {
      flow.edges.wrong(
        entry,
        "An entry of `flow`",
        "a path or a transition, such as start(…) or from(…)",
        "flow.invalid",
      );
    } else if (notation !== flow.notation) {
      flow.edges.report(
        "flow.mixed-notation",
        extentOf(entry),
        `This flow is written as ${flow.notation}, but this entry as ${notation}.`,
      );
    }
    return notation === flow.notation;
  });
  if (flow.notation === "transitions") lowerTransitions(flow, entries);
  else for (const entry of entries) lowerPath(flow, entry);

  for (const node of flow.nodes) {
    for (const { to, span } of [...node.exits, ...node.handlers]) {
      if (typeof to !== "object" || to.kind === "launch" || to.depth <= node.depth || flow.edges.failed) {
        continue;
      }
      flow.edges.report(
        "launch.shared-node",
        span,
        `${classNameOf(to)} is launched elsewhere, so it cannot be a step here.`,
      );
    }
  }
}
