import {
  asksModel,
  fallbackFaultOf,
  legsOf,
  type Server,
  type ServingFault,
  type WorkflowPart,
} from "@agboss/core";
import type { Findings, Report } from "../diagnostics/finding.js";
import { ROUTER_FACTORY } from "../model/built-ins.js";
import { type ComponentOf, spanOf } from "../model/component.js";
import type { ProgramModel, StaticModel } from "../model/program.js";
import {
  approversOf,
  type Consumer,
  isUndecorated,
  type Module,
  runnablesOf,
  workflowsIn,
} from "../model/references.js";
import type { Span } from "../model/span.js";

type Provider = ComponentOf<"modelProvider"> & Server;

/** Each static model has one provider among those that the application lists. The rest is checked at startup. */
export function checkServing(root: Module, model: ProgramModel, findings: Findings): void {
  if (root.part.kind !== "application") return;
  const { components, fallbacks } = model;
  const report = findings.reporterFor(root.part.id);
  const ids = [...new Set(root.part.providers.map(({ id }) => id))];
  const providers = ids.flatMap((id): Provider[] => {
    const provider = components.ofKind(id, "modelProvider");
    const fallback = fallbacks.get(id);
    return provider ? [{ ...provider, fallback: fallback === "computed" ? undefined : fallback }] : [];
  });
  checkNames(root, providers, report);
  const isUnsure =
    root.broken ||
    providers.some(({ broken }) => broken) ||
    root.part.providers.some((one) => isUndecorated(one, components));
  if (providers.length === 0 || isUnsure) return;

  // A fallback that is not known here may be what settles between two providers.
  const mayBeSettled = providers.some(
    ({ part, published }) => !!published || fallbacks.get(part.id) === "computed",
  );
  const listed = {
    span: spanOf(root, "providers"),
    message: `${root.part.className} lists its providers here.`,
  };
  const reported = new Set<string>();
  const reportFault = ({ code, message, server }: ServingFault<Provider>, at: Span): void => {
    const span = server ? spanOf(server, "fallback") : at;
    const place = `${span.file}:${span.start}`;
    if (reported.has(place) || (mayBeSettled && code !== "model.unserved")) return;
    reported.add(place);
    report(code, span, message, { related: [listed] });
  };

  const fault = fallbackFaultOf(providers);
  if (fault) return reportFault(fault, listed.span);
  const guardrails = (root.part.guardrails ?? []).flatMap((id) => components.ofKind(id, "guardrail") ?? []);
  for (const workflow of workflowsIn(root, components)) {
    for (const caller of [...callersOf(workflow.part, model), ...guardrails]) {
      const used = modelOf(caller, workflow.part, model);
      const legs = used && legsOf(providers, used.model, caller.part.kind !== "agent");
      if (used && legs && "code" in legs) reportFault(legs, used.span);
    }
    for (const used of model.profileModels?.get(workflow.part.id) ?? []) {
      const legs = legsOf(providers, used.model, used.decides);
      if ("code" in legs) reportFault(legs, used.span);
    }
  }
}

/** A router engine runs on its workflow's `defaults.router.model`. */
export function checkRouterFactory(root: Module, model: ProgramModel, findings: Findings): void {
  const workflows = workflowsIn(root, model.components);
  if ([root, ...workflows].some(({ part }) => part.providers.some(({ id }) => id === ROUTER_FACTORY))) return;
  for (const { part } of workflows) {
    if (model.workflows.get(part.id)?.hasRouterModel ?? true) continue;
    for (const user of runnablesOf(part, model.components)) {
      const index = user.part.deps.findIndex(({ id }) => id === ROUTER_FACTORY);
      if (index < 0) continue;
      findings.reporterFor(root.part.id)(
        "model.missing",
        user.published ? root.span : spanOf(user, `deps.${index}`),
        `${user.part.className} depends on ROUTER_FACTORY, but ${part.className} names no model for it.`,
        { fix: "Set `defaults: { router: { model } }` on the workflow." },
      );
    }
  }
}

function checkNames(root: Module, providers: readonly Provider[], report: Report): void {
  for (const provider of providers) {
    const { name, className, id } = provider.part;
    const first = providers.find(({ part }) => part.name === name);
    if (!first || first === provider) continue;
    report(
      "model.duplicate-provider",
      spanOf(root, `providers.${root.part.providers.findIndex((one) => one.id === id)}`),
      `${first.part.className} and ${className} are both named "${name}".`,
    );
  }
}

function callersOf(workflow: WorkflowPart, { components }: ProgramModel): Consumer[] {
  const runnables = runnablesOf(workflow, components);
  const channels = runnables.flatMap(({ part }) => (part.kind === "tool" ? (part.channel ?? []) : []));
  return [...runnables, ...approversOf(channels, components)].filter(({ part }) => part.kind !== "workflow");
}

function modelOf(
  { part }: Consumer,
  workflow: WorkflowPart,
  { staticModels, withoutModel }: ProgramModel,
): StaticModel | undefined {
  if (part.deps.some(({ id }) => id === ROUTER_FACTORY)) return staticModels.get(workflow.id);
  const isSilent =
    part.kind === "router" &&
    !workflow.graph.nodes.some(
      (node) => node.kind === "router" && node.component === part.id && asksModel(part, !!node.picksBranches),
    );
  return isSilent ? undefined : staticModels.get(withoutModel.has(part.id) ? workflow.id : part.id);
}
