import {
  type ComponentId,
  isBuiltIn,
  known,
  type ManifestEntry,
  type Part,
  type PartOfKind,
} from "@agboss/core";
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
  private ids: readonly ComponentId[] = [];
  private size = 0;
  private readonly views = new Map<unknown, unknown>();

  constructor(private readonly byId: Table<ComponentId, Component>) {}

  add(component: Component): void {
    this.byId.set(component.part.id, component);
    this.views.clear();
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
  own(): readonly Component[];
  own<Kind extends Part["kind"]>(kind: Kind): readonly ComponentOf<Kind>[];
  own(kind?: Part["kind"]): readonly Component[] {
    return this.view(kind, () =>
      kind
        ? this.own().filter(({ part }) => part.kind === kind)
        : this.sortedIds()
            .map((id) => known(this.get(id), "a component"))
            .filter(({ part, published }) => !published && !isBuiltIn(part.id)),
    );
  }

  /** What follows from the components alone, worked out once for each `key` until one of them changes. */
  view<Result>(key: unknown, work: () => Result): Result {
    // A step that is skipped adds to the table directly, and never replaces anything.
    const { size } = this.byId.all();
    if (size !== this.size) this.views.clear();
    this.size = size;
    if (!this.views.has(key)) this.views.set(key, work());
    return this.views.get(key) as Result;
  }

  private sortedIds(): readonly ComponentId[] {
    const all = this.byId.all();
    if (this.ids.length !== all.size) this.ids = [...all.keys()].sort();
    return this.ids;
  }
}

/** Orders by code unit, which unlike `localeCompare` is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
