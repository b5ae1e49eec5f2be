import { asksModel, type ComponentId, GuardrailScopes, type WorkflowPart } from "@agboss/core";
import type { Findings } from "../diagnostics/finding.js";
import { type ComponentOf, type Components, spanOf } from "../model/component.js";
import { type Module, rootsOf, workflowsIn } from "../model/references.js";

type Node = ComponentOf<"agent" | "router">;

/** One place of an agent or a router in an app. */
interface Use {
  readonly root: Module;
  readonly scopes: GuardrailScopes;
  readonly workflow: WorkflowPart;
  readonly node: Node;
  readonly callsModel: boolean;
}

export function scopesOf({ part }: Module, components: Components): GuardrailScopes {
  return new GuardrailScopes(part, (id) => components.get(id)?.part);
}

export function hasGuardrails(components: Components): boolean {
  return components.all().some(({ part }) => part.kind === "guardrail");
}

export function checkGuardrails(components: Components, findings: Findings): void {
  if (!hasGuardrails(components)) return;
  const uses = rootsOf(components).flatMap((root) => usesIn(root, components));
  for (const node of [...components.own("agent"), ...components.own("router")]) {
    checkLists(
      node,
      uses.filter((use) => use.node.part.id === node.part.id),
      components,
      findings,
    );
  }
  checkModels(uses, components, findings);
}

function usesIn(root: Module, components: Components): Use[] {
  const scopes = scopesOf(root, components);
  return workflowsIn(root, components).flatMap(({ part: workflow }) =>
    workflow.graph.nodes.flatMap((step) => {
      if (step.kind !== "agent" && step.kind !== "router") return [];
      const node = components.ofKind(step.component, step.kind);
      if (!node) return [];
      const callsModel = node.part.kind === "agent" || asksModel(node.part, !!step.picksBranches);
      return [{ root, scopes, workflow, node, callsModel }];
    }),
  );
}

function checkLists(node: Node, uses: readonly Use[], components: Components, findings: Findings): void {
  const { part } = node;
  const report = findings.reporterFor(part.id);
  const isSilent =
    part.kind === "router" &&
    (part.decidedBy === "code" || (uses.length > 0 && uses.every(({ callsModel }) => !callsModel)));
  // One node may serve several apps, and need the exclusion in only one of them.
  const isInherited = (id: ComponentId): boolean =>
    uses.length === 0 ||
    uses.some(({ root, scopes, workflow }) => root.broken || scopes.inheritedIn(workflow).includes(id));

  for (const key of node.broken ? [] : (["guardrails", "excludeGuardrails"] as const)) {
    for (const guardrail of (part[key] ?? []).flatMap((id) => components.ofKind(id, "guardrail") ?? [])) {
      const { id, className, checks } = guardrail.part;
      const span = spanOf(node, `${key}.${id}`);
      if (isSilent) {
        const message = `${part.className} calls no model, so ${className} never checks it.`;
        report("guardrail.no-model-call", span, message);
      } else if (part.kind === "router" && checks === "output") {
        const message = `${className} checks answers, and the router ${part.className} gives none.`;
        report("guardrail.output-on-router", span, message);
      } else if (key === "excludeGuardrails" && !isInherited(id)) {
        const message = `${part.className} excludes ${className}, which no workflow or application around it lists.`;
        report("guardrail.exclude-not-inherited", span, message);
      }
    }
  }
}

function checkModels(uses: readonly Use[], components: Components, findings: Findings): void {
  const reported = new Set<string>();
  for (const { root, scopes, workflow, node, callsModel } of uses) {
    if (!callsModel || scopes.around(workflow).some((one) => one.hasGuardrailModel)) continue;
    for (const { id, className, namesModel } of scopes.at(workflow, node.part)) {
      const guardrail = components.get(id);
      const place = `${root.part.id} ${id}`;
      if (namesModel || !guardrail || guardrail.broken || reported.has(place)) continue;
      reported.add(place);
      findings.reporterFor(root.part.id)(
        "guardrail.no-model",
        guardrail.published ? root.span : guardrail.span,
        `${className} checks ${node.part.className}, but neither it nor ${workflow.className} names a model for that.`,
      );
    }
  }
}
