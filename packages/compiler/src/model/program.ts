import type { ComponentId, Fallback } from "@agboss/core";
import type { Components } from "./component.js";
import type { Span } from "./span.js";
import type { Value } from "./value.js";

/** Where a class stands in the source: what the transformer rewrites and the generated types refer to. */
export interface ClassSite {
  readonly whole: Span;
  /** Absent when its module does not export it. */
  readonly exportName: string | undefined;
  /** Our class decorator, if it has one. */
  readonly decorator: Span | undefined;
  /** Every member that carries one of our decorators. */
  readonly members: readonly MemberSite[];
}

export interface MemberSite {
  readonly whole: Span;
  readonly decorators: readonly { readonly span: Span; readonly namesClasses: boolean }[];
}

/** What lowering and checking need to know of a workflow, beyond its part of the manifest. */
export interface WorkflowSource {
  readonly flow: Value | undefined;
  readonly hasRouterModel: boolean;
  readonly maxSteps: { readonly value: number; readonly span: Span } | undefined;
}

export interface StaticModel {
  readonly model: string;
  readonly span: Span;
}

export interface ProfileModel extends StaticModel {
  readonly decides: boolean;
}

/** Everything that reading found, as plain data. */
export interface ProgramModel {
  readonly components: Components;
  readonly sites: ReadonlyMap<ComponentId, ClassSite>;
  readonly workflows: ReadonlyMap<ComponentId, WorkflowSource>;
  /** Routers and arbiters that call a model and name none themselves. */
  readonly withoutModel: ReadonlySet<ComponentId>;
  /** By workflow: the models that its profiles name, and whether each is for decisions. */
  readonly profileModels?: ReadonlyMap<ComponentId, readonly ProfileModel[]>;
  /** By the component that names one. A workflow's is its `defaults.router.model`. */
  readonly staticModels: ReadonlyMap<ComponentId, StaticModel>;
  /** By model provider. */
  readonly fallbacks: ReadonlyMap<ComponentId, Fallback | "computed">;
  /** For each module, the JSON of each provided value that is static, by the provider's index. */
  readonly providedValues: ReadonlyMap<ComponentId, ReadonlyMap<number, string>>;
}
