import { builtInId, type ComponentId, type Injected, nameIn, type Provided } from "@agboss/core";
import type { Edit, Findings, Report } from "../diagnostics/finding.js";
import { listed } from "../diagnostics/wording.js";
import { spanOf } from "../model/component.js";
import { components as stronglyConnected, shortestCycle } from "../model/digraph.js";
import type { ProgramModel } from "../model/program.js";
import { type Consumer, type Module, runnablesOf, workflowsIn } from "../model/references.js";
import type { Span } from "../model/span.js";

/** Contracts that serve a whole application. agboss has a default for each. */
const INFRASTRUCTURE = ["Clock", "IdGenerator"].map(builtInId);
const ALWAYS_PROVIDED = [builtInId("ExecutionContext"), ...INFRASTRUCTURE];

interface Listing {
  readonly provided: Provided;
  readonly module: Module;
  readonly index: number;
  readonly span: Span;
}

/** The one container of an app, worked out at build time. */
export class ContainerPlan {
  private readonly modules: readonly Module[];
  private readonly listings: readonly Listing[];
  /** For each class or token, the distinct providers that are it or extend it. */
  private readonly candidates = new Map<ComponentId, Map<ComponentId, Listing>>();

  constructor(
    private readonly root: Module,
    private readonly model: ProgramModel,
  ) {
    this.modules = [
      ...(root.part.kind === "application" ? [root] : []),
      ...workflowsIn(root, model.components),
    ];
    this.listings = this.modules.flatMap((module) =>
      module.part.providers.map((provided, index) => ({
        provided,
        module,
        index,
        span: spanOf(module, `providers.${index}`),
      })),
    );
    for (const listing of this.listings) {
      const { id } = listing.provided;
      for (const contract of [id, ...this.ancestorsOf(id)]) {
        const known = this.candidates.get(contract) ?? new Map<ComponentId, Listing>();
        this.candidates.set(contract, known.has(id) ? known : known.set(id, listing));
      }
    }
  }

  /** The provided classes, dependencies first. */
  order(): ComponentId[] {
    return stronglyConnected(this.classes(), this.dependenciesOf).flat();
  }

  check(findings: Findings): void {
    // The root carries these errors: the same tool may be sound in another application.
    const report = findings.reporterFor(this.root.part.id);
    const { components } = this.model;
    const consumers = new Map<Consumer, Module>();
    for (const module of this.modules) {
      const own = module.part.providers.flatMap(({ id }) => components.ofKind(id, "service") ?? []);
      const runnables = module.part.kind === "workflow" ? runnablesOf(module.part, components) : [];
      for (const consumer of [...own, ...runnables]) {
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
    for (const id of INFRASTRUCTURE.filter((one) => !reported.has(one))) {
      const [first, second] = this.providersOf(id);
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
    const providers = this.providersOf(dep.id);
    const hasDefault = providers.length === 0 && ALWAYS_PROVIDED.includes(dep.id);
    const isUnknowable = providers.length === 0 && this.hasUnreadProvider(dep);
    if (providers.length === 1 || hasDefault || isUnknowable) return true;

    const span = consumer.published ? spanOf(this.root, "providers") : spanOf(consumer, `deps.${index}`);
    const needs = `${consumer.part.className} depends on ${dep.name}`;
    if (providers.length > 1) {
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
      return false;
    }
    const home = module.published ? this.root : module;
    const related = [
      { span: spanOf(home, "providers"), message: `${home.part.className} could provide it here.` },
    ];
    const where = `in the \`providers\` of ${this.root.part.className}`;
    if (dep.isContract) {
      report("di.missing-implementation", span, `${needs}, and no class ${where} extends it.`, { related });
    } else {
      const edit = this.model.components.ofKind(dep.id, "service") && listingEdit(home, dep);
      report("di.unregistered-provider", span, `${needs}, which is not registered ${where}.`, {
        related,
        ...(edit && { edit }),
        fix: this.model.components.ofKind(dep.id, "service")
          ? `Add ${dep.name} to \`providers\`.`
          : `Add it to \`providers\`: a token as provide(${dep.name}, value), a class once it has @Injectable().`,
      });
    }
    return false;
  }

  /** Whether a provider that has been reported might be the one meant. An undecorated class's bases are not known. */
  private hasUnreadProvider({ isContract }: Injected): boolean {
    const isUndecorated = ({ provided }: Listing): boolean =>
      provided.as === "class" && !this.model.components.get(provided.id);
    return this.modules.some(({ broken }) => broken) || (!!isContract && this.listings.some(isUndecorated));
  }

  /** Values that are computed are compared when the app starts. */
  private checkValues(report: Report): void {
    const first = new Map<ComponentId, Listing>();
    const valueOf = ({ module, index }: Listing): string | undefined =>
      this.model.providedValues.get(module.part.id)?.get(index);
    for (const listing of this.listings.filter((one) => valueOf(one) !== undefined)) {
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
    for (const [first] of stronglyConnected(this.classes(), this.dependenciesOf)) {
      const cycle = first === undefined ? undefined : shortestCycle(first, this.dependenciesOf);
      const service = first === undefined ? undefined : components.ofKind(first, "service");
      if (!cycle || !service) continue;
      const index = service.part.deps.findIndex(
        ({ id }) => this.providersOf(id)[0]?.provided.id === cycle[1],
      );
      const names = cycle.map((id) => components.get(id)?.part.className ?? id).join(" → ");
      report("di.cycle", spanOf(service, `deps.${index}`), `These providers depend on each other: ${names}.`);
    }
  }

  private classes(): ComponentId[] {
    return this.listings.filter(({ provided }) => provided.as === "class").map(({ provided }) => provided.id);
  }

  private readonly dependenciesOf = (id: ComponentId): ComponentId[] =>
    (this.model.components.ofKind(id, "service")?.part.deps ?? []).flatMap((dep) => {
      const [only, second] = this.providersOf(dep.id);
      return only?.provided.as === "class" && !second ? [only.provided.id] : [];
    });

  private providersOf(id: ComponentId): Listing[] {
    return [...(this.candidates.get(id)?.values() ?? [])];
  }

  private ancestorsOf(id: ComponentId): readonly ComponentId[] {
    return this.model.components.ofKind(id, "service")?.part.ancestors ?? [];
  }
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

export function checkInfrastructure({ components }: ProgramModel, findings: Findings): void {
  for (const workflow of components.own("workflow")) {
    workflow.part.providers.forEach(({ id, name }, index) => {
      const contract = components
        .ofKind(id, "service")
        ?.part.ancestors.find((one) => INFRASTRUCTURE.includes(one));
      if (!contract) return;
      const message = `${name} extends ${nameIn(contract)}, which a workflow cannot provide.`;
      findings.reporterFor(workflow.part.id)(
        "di.infrastructure-in-workflow",
        spanOf(workflow, `providers.${index}`),
        message,
      );
    });
  }
}
