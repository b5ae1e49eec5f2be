import { type ComponentId, isBuiltIn, type ManifestEntry, type Part, type PartOfKind } from "@agboss/core";
import type { Span } from "./span.js";
import type { Table } from "./table.js";

/** The kinds that any edge of a flow may name. A quorum router is a node too, but only `joinQuorum` names it. */
export const NODE_KINDS: readonly Part["kind"][] = [
  "start",
  "agent",
  "action",
  "router",
  "pause",
  "workflow",
  "finish",
];

/** A class that agboss compiles: its part of the manifest, and where in the source each piece came from. */
export interface Component<P extends Part = Part> {
  readonly part: P;
  /** The class's name. */
  readonly span: Span;
  /** By option, or option and index: `name`, `deps.2`, `input.order`. */
  readonly spans: ReadonlyMap<string, Span>;
  /** Some option could not be read, so the part has gaps. Rules that would echo that mistake keep quiet. */
  readonly broken: boolean;
  /** Set for a class from another compiled package: what that package's manifest says of it. */
  readonly published?: ManifestEntry;
}

export type ComponentOf<Kind extends Part["kind"]> = Component<PartOfKind<Kind>>;

/** The source of one piece of a component, or its name if that piece has none. */
export function spanOf(component: Component, piece: string): Span {
  return component.spans.get(piece) ?? component.span;
}

/** Every component that a compilation knows. */
export class Components {
  private sorted: { readonly size: number; readonly own: readonly Component[] } | undefined;

  constructor(private readonly byId: Table<ComponentId, Component>) {}

  add(component: Component): void {
    this.byId.set(component.part.id, component);
    this.sorted = undefined;
  }

  get(id: ComponentId): Component | undefined {
    return this.byId.get(id);
  }

  ofKind<Kind extends Part["kind"]>(id: ComponentId, kind: Kind): ComponentOf<Kind> | undefined {
    const component = this.byId.get(id);
    return component?.part.kind === kind ? (component as ComponentOf<Kind>) : undefined;
  }

  all(): Component[] {
    return [...this.byId.all().values()];
  }

  /** The project's own, sorted by id. */
  own(): Component[];
  own<Kind extends Part["kind"]>(kind: Kind): ComponentOf<Kind>[];
  own(kind?: Part["kind"]): Component[] {
    // A step that is skipped adds to the table directly, and never replaces anything.
    const { size } = this.byId.all();
    if (this.sorted?.size !== size) {
      const own = this.all().filter(({ part, published }) => !published && !isBuiltIn(part.id));
      this.sorted = { size, own: own.sort((a, b) => compareText(a.part.id, b.part.id)) };
    }
    return this.sorted.own.filter(({ part }) => !kind || part.kind === kind);
  }
}

/** Orders by code unit, which unlike `localeCompare` is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
