import type { ComponentId, Provided } from "@agboss/core";
import { spanOf } from "../model/component.js";
import { components as stronglyConnected } from "../model/digraph.js";
import type { ProgramModel } from "../model/program.js";
import { type Module, providerOf, workflowsIn } from "../model/references.js";
import type { Span } from "../model/span.js";

export interface Listing {
  readonly provided: Provided;
  readonly module: Module;
  readonly index: number;
  readonly span: Span;
}

/** The one container of an app, worked out at build time. */
export class ContainerPlan {
  readonly modules: readonly Module[];
  readonly listings: readonly Listing[];
  /** For each class or token, the distinct providers that are it or extend it. */
  private readonly candidates = new Map<ComponentId, Map<ComponentId, Listing>>();

  constructor(
    root: Module,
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

  classes(): ComponentId[] {
    return this.listings.filter(({ provided }) => provided.as === "class").map(({ provided }) => provided.id);
  }

  readonly dependenciesOf = (id: ComponentId): ComponentId[] =>
    (providerOf(id, this.model.components)?.part.deps ?? []).flatMap((dep) => {
      const [only, second] = this.providersOf(dep.id);
      return only?.provided.as === "class" && !second ? [only.provided.id] : [];
    });

  providersOf(id: ComponentId): Listing[] {
    return [...(this.candidates.get(id)?.values() ?? [])];
  }

  private ancestorsOf(id: ComponentId): readonly ComponentId[] {
    return providerOf(id, this.model.components)?.part.ancestors ?? [];
  }
}
