import { type ComponentId, type Injected, nameIn, policiesOf } from "@agboss/core";
import type { Edit, Findings, Report } from "../diagnostics/finding.js";
import { listed } from "../diagnostics/wording.js";
import {
  CONTEXT_BASES,
  INFRASTRUCTURE,
  JUDGE_MODEL,
  ROUTER_FACTORY,
  SPEND_RECORDER,
  STANDARD_CHANNELS,
} from "../model/built-ins.js";
import { type ComponentOf, spanOf } from "../model/component.js";
import { components as stronglyConnected, shortestCycle } from "../model/digraph.js";
import type { ProgramModel } from "../model/program.js";
import {
  approversOf,
  budgetsOf,
  type Consumer,
  isUndecorated,
  type Module,
  providerOf,
  runnablesOf,
  workflowsIn,
} from "../model/references.js";
import type { Span } from "../model/span.js";
import { ContainerPlan, type Listing } from "./container-plan.js";
import { reportUnlisted } from "./mcp.js";

const ALWAYS_PROVIDED = [
  ...Object.values(CONTEXT_BASES),
  ...INFRASTRUCTURE,
  ROUTER_FACTORY,
  JUDGE_MODEL,
  SPEND_RECORDER,
];

/** Whether every dependency in an app has exactly one provider, and the providers can be created in some order. */
export function checkInjection(root: Module, model: ProgramModel, findings: Findings): void {
  new InjectionCheck(root, model, new ContainerPlan(root, model)).check(findings);
}

class InjectionCheck {
  constructor(
    private readonly root: Module,
    private readonly model: ProgramModel,
    private readonly plan: ContainerPlan,
  ) {}

  check(findings: Findings): void {
    // The root carries these errors: the same tool may be sound in another application.
    const report = findings.reporterFor(this.root.part.id);
    const { components } = this.model;
    const consumers = new Map<Consumer, Module>();
    for (const module of this.plan.modules) {
      const own = module.part.providers.flatMap(({ id }) => providerOf(id, components) ?? []);
      const runnables = module.part.kind === "workflow" ? runnablesOf(module.part, components) : [];
      const channels = runnables.flatMap(({ part }) => (part.kind === "tool" ? (part.channel ?? []) : []));
      const approvers = approversOf([...channels, ...own.map(({ part }) => part.id)], components);
      const guardrails = (module.part.guardrails ?? []).flatMap(
        (id) => components.ofKind(id, "guardrail") ?? [],
      );
      const policies = [module, ...runnables]
        .flatMap(({ part }) => policiesOf(part))
        .flatMap((id) => components.ofKind(id, "piiPolicy") ?? []);
      for (const consumer of [
        ...own,
        ...guardrails,
        ...policies,
        ...runnables,
        ...approvers,
        ...budgetsOf(module, components),
      ]) {
        if (!consumers.has(consumer)) consumers.set(consumer, module);
      }
    }
    const reported = new Set<ComponentId>();
    for (const [consumer, module] of consumers) {
      consumer.part.deps.forEach((dep, index) => {
        if (!reported.has(dep.id) && !this.checkDependency(consumer, module, dep, index, report)) {
          reported.add(dep.id);
        }
      });
    }
    for (const { part } of consumers.keys()) {
      const tool = components.ofKind(part.id, "tool");
      const role = components.ofKind(tool?.part.channel ?? "", "channelRole");
      if (!tool || !role || reported.has(role.part.id)) continue;
      reported.add(role.part.id);
      this.checkRole(tool, role, report);
    }
    for (const id of INFRASTRUCTURE.filter((one) => !reported.has(one))) {
      const [first, second] = this.plan.providersOf(id);
      if (!first || !second) continue;
      const message = `${first.provided.name} and ${second.provided.name} both extend ${nameIn(id)}.`;
      report("di.ambiguous-implementation", second.span, message);
    }
    this.checkValues(report);
    this.checkCycles(report);
  }

  private checkDependency(
    consumer: Consumer,
    module: Module,
    dep: Injected,
    index: number,
    report: Report,
  ): boolean {
    const span = consumer.published ? spanOf(this.root, "providers") : spanOf(consumer, `deps.${index}`);
    const needs = `${consumer.part.className} depends on ${dep.name}`;
    const level = this.model.components.ofKind(dep.id, "dto")?.part.context;
    if (level) return this.checkContext(dep, `${level}Context`, needs, span, report);

    const providers = this.plan.providersOf(dep.id);
    const hasDefault = providers.length === 0 && ALWAYS_PROVIDED.includes(dep.id);
    const isUnknowable = providers.length === 0 && this.hasUnreadProvider(dep);
    if (providers.length === 1 || hasDefault || isUnknowable) return true;

    if (providers.length > 1) {
      reportAmbiguous(needs, providers, span, report);
      return false;
    }
    const home = module.published ? this.root : module;
    if (this.model.components.ofKind(dep.id, "service")?.part.mcp) {
      reportUnlisted(needs, dep.name, home, span, report);
      return false;
    }
    const related = [
      { span: spanOf(home, "providers"), message: `${home.part.className} could provide it here.` },
    ];
    const where = `in the \`providers\` of ${this.root.part.className}`;
    if (dep.isContract) {
      report("di.missing-implementation", span, `${needs}, and no class ${where} extends it.`, { related });
    } else {
      const isListable = !!providerOf(dep.id, this.model.components) || STANDARD_CHANNELS.includes(dep.id);
      const edit = isListable && listingEdit(home, dep);
      report("di.unregistered-provider", span, `${needs}, which is not registered ${where}.`, {
        related,
        ...(edit && { edit }),
        fix: isListable
          ? `Add ${dep.name} to \`providers\`.`
          : `Add it to \`providers\`: a token as provide(${dep.name}, value), a class once it has @Injectable().`,
      });
    }
    return false;
  }

  private checkContext(
    { id, name }: Injected,
    option: "tenantContext" | "executionContext",
    needs: string,
    span: Span,
    report: Report,
  ): boolean {
    const { part, broken } = this.root;
    const isApplication = part.kind === "application";
    if (isApplication && (part[option] === id || broken)) return true;
    const why = isApplication
      ? `${part.className} does not declare`
      : `only an application can declare, and none lists ${part.className}`;
    report("context.not-declared", span, `${needs}, which ${why}.`, {
      fix: isApplication
        ? `Write \`${option}: ${name}\` in the options of ${part.className}.`
        : `List the workflow in an \`@Application({ ${option}: ${name} })\`.`,
    });
    return false;
  }

  private checkRole(tool: ComponentOf<"tool">, role: ComponentOf<"channelRole">, report: Report): void {
    const { id, className: name } = role.part;
    const providers = this.plan.providersOf(id);
    const home = spanOf(this.root, "providers");
    const span = tool.published ? home : spanOf(tool, "channel");
    const needs = `${tool.part.className} is approved by ${name}`;
    if (providers.length > 1) return reportAmbiguous(needs, providers, span, report);
    // `createApp` may give a bare workflow the channel.
    if (providers.length === 1 || this.root.part.kind === "workflow" || role.broken) return;
    if (this.hasUnreadProvider({ id, name, isContract: true })) return;
    const { className } = this.root.part;
    report(
      "di.missing-implementation",
      span,
      `${needs}, and no class in the \`providers\` of ${className} extends it.`,
      {
        related: [{ span: home, message: `${className} could provide it here.` }],
        fix: `Add a \`@Channel\` class that extends ${name} to \`providers\`.`,
      },
    );
  }

  /** Whether a provider that has been reported might be the one meant. An undecorated class's bases are not known. */
  private hasUnreadProvider({ isContract }: Injected): boolean {
    const isUnread = ({ provided }: Listing): boolean => isUndecorated(provided, this.model.components);
    return (
      this.plan.modules.some(({ broken }) => broken) || (!!isContract && this.plan.listings.some(isUnread))
    );
  }

  /** Values that are computed are compared when the app starts. */
  private checkValues(report: Report): void {
    const first = new Map<ComponentId, Listing>();
    const valueOf = ({ module, index }: Listing): string | undefined =>
      this.model.providedValues.get(module.part.id)?.get(index);
    for (const listing of this.plan.listings.filter((one) => valueOf(one) !== undefined)) {
      const { id, name } = listing.provided;
      const earlier = first.get(id);
      if (!earlier) first.set(id, listing);
      if (!earlier || valueOf(earlier) === valueOf(listing)) continue;
      const nests = (parent: Module, child: Module): boolean =>
        parent !== child &&
        parent.part.kind === "workflow" &&
        workflowsIn(parent, this.model.components).some(({ part }) => part.id === child.part.id);
      const isNested = nests(earlier.module, listing.module) || nests(listing.module, earlier.module);
      report(
        isNested ? "di.duplicate-token" : "di.conflicting-values",
        listing.span,
        `${name} is provided with two different values.`,
        {
          related: [
            { span: earlier.span, message: `${earlier.module.part.className} provides the other one here.` },
          ],
        },
      );
    }
  }

  private checkCycles(report: Report): void {
    const { components } = this.model;
    for (const [first] of stronglyConnected(this.plan.classes(), this.plan.dependenciesOf)) {
      const cycle = first === undefined ? undefined : shortestCycle(first, this.plan.dependenciesOf);
      const service = first === undefined ? undefined : providerOf(first, components);
      if (!cycle || !service) continue;
      const index = service.part.deps.findIndex(
        ({ id }) => this.plan.providersOf(id)[0]?.provided.id === cycle[1],
      );
      const names = cycle.map((id) => components.get(id)?.part.className ?? id).join(" → ");
      report("di.cycle", spanOf(service, `deps.${index}`), `These providers depend on each other: ${names}.`);
    }
  }
}

function reportAmbiguous(needs: string, providers: readonly Listing[], span: Span, report: Report): void {
  const names = listed(providers.map(({ provided }) => provided.name));
  report(
    "di.ambiguous-implementation",
    span,
    `${needs}, and ${providers.length} listed classes implement it: ${names}.`,
    {
      related: providers.map((listing) => ({
        span: listing.span,
        message: `${listing.provided.name} is listed here.`,
      })),
    },
  );
}

/** Adds a class to a module's `providers`, or adds that option after its `version`. */
function listingEdit(module: Module, { id, name }: Injected): Edit | undefined {
  const change = { title: `Add ${name} to the providers of ${module.part.className}`, uses: [id] };
  const list = module.spans.get("providers");
  const after = list ? { ...list, end: list.start + 1 } : module.spans.get("version");
  if (!after || module.broken) return undefined;
  const text = list ? `${name}${module.part.providers.length > 0 ? ", " : ""}` : `, providers: [${name}]`;
  return { ...change, span: { ...after, start: after.end }, text };
}
