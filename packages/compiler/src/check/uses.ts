import { asksModel, type ComponentId, membersOf } from "@agboss/core";
import type { Findings } from "../diagnostics/finding.js";
import { spanOf } from "../model/component.js";
import type { LoweredFlow } from "../model/flow.js";
import type { ProgramModel } from "../model/program.js";
import type { FlowContext } from "./graph.js";
import { Topology } from "./topology.js";

// Rules about options that are right or wrong only by where a flow uses their component.

/** A router or an arbiter without a model takes its workflow's. */
export function checkModels({ flow, components, report }: FlowContext, model: ProgramModel): void {
  const workflow = components.ofKind(flow.workflow, "workflow");
  if (!workflow || model.workflows.get(flow.workflow)?.hasRouterModel) return;
  for (const id of new Set(membersOf(workflow.part))) {
    const component = components.get(id);
    if (!component || component.broken || !model.withoutModel.has(id)) continue;
    const { part } = component;
    const picks = flow.graph.nodes.some(
      (node) => node.kind === "router" && node.component === id && node.picksBranches,
    );
    if (part.kind === "router" && !asksModel(part, picks)) continue;
    report(
      "model.missing",
      component.span,
      `${part.className} decides by a model, but neither it nor ${workflow.part.className} names one.`,
      { fix: "Set `model` on it, or `defaults: { router: { model } }` on the workflow." },
    );
  }
}

/** `{{item}}` has a value only inside a launch over items. */
export function checkItemPrompts(
  { components }: ProgramModel,
  flows: ReadonlyMap<ComponentId, LoweredFlow>,
  findings: Findings,
): void {
  const withItem = new Set<ComponentId>();
  const withoutItem = new Set<ComponentId>();
  for (const { graph, hasEveryEdge } of flows.values()) {
    const topology = new Topology(graph);
    const regions = graph.nodes.flatMap((node) =>
      node.kind === "launch" ? [{ node, inside: topology.region(node) }] : [],
    );
    graph.nodes.forEach((node, index) => {
      const launches = regions.filter(({ inside }) => inside.has(index));
      const hasItem = launches.length > 0 && launches.every((launch) => launch.node.items);
      if (node.kind === "agent") (hasItem || !hasEveryEdge ? withItem : withoutItem).add(node.component);
    });
  }
  for (const agent of components.own("agent")) {
    const { id, className, readsItem } = agent.part;
    if (!readsItem || (withItem.has(id) && !withoutItem.has(id))) continue;
    const message = `${className}'s prompt uses {{item}}, which only the target of a launch over items has.`;
    findings.reporterFor(id)("prompt.unknown-variable", spanOf(agent, "item"), message, {
      fix: "Run the agent with `batchParallel`, or remove {{item}} from its prompt.",
    });
  }
}

/** `spawn` and `failure` mean something only for a router right before a launch. */
export function checkRoutePolicies(
  { components }: ProgramModel,
  flows: ReadonlyMap<ComponentId, LoweredFlow>,
  findings: Findings,
): void {
  for (const { graph, workflow } of flows.values()) {
    for (const node of graph.nodes) {
      const router =
        node.kind === "router" && !node.picksBranches && node.exits.length > 0
          ? components.ofKind(node.component, "router")
          : undefined;
      for (const { name } of router?.part.routes ?? []) {
        const span = router?.spans.get(`policy.${name}`);
        if (!span) continue;
        findings.reporterFor(workflow)(
          "option.no-effect",
          span,
          "`spawn` and `failure` have no effect unless a launch follows the router.",
          { fix: "Remove the option, or follow the router with `.toParallelAgents(…)`." },
        );
      }
    }
  }
}
