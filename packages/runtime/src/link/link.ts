import {
  type Attachment,
  type ComponentId,
  isBuiltIn,
  isPlainObject,
  known,
  MANIFEST_FORMAT,
  type ManifestEntry,
  nameIn,
  type Part,
  type PartOfKind,
  type ProfilePart,
} from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";
import { Declared } from "../authoring/declared.js";
import { lineageOf, Replacement } from "../container/replacement.js";
import { SEARCH_DTO_CLASSES } from "../dto/search.js";
import { STANDARD_DTO_CLASSES } from "../dto/standard.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import { GraphRuleError } from "../errors/app-errors.js";
import { attachmentOf } from "./attachment.js";

/** A compiled class: its part of the manifest, and its decorator's options as they evaluate in this process. */
export interface Linked<P extends Part = Part> {
  readonly type: AnyClass;
  readonly entry: ManifestEntry;
  readonly part: P;
  readonly options: Readonly<Record<string, unknown>>;
  /** The profile that a workflow runs under. */
  readonly profile?: ProfilePart;
}

/** Links with any root. */
export type AnyLinks = Pick<Links, "get" | "ofKind" | "of">;

export type LinkedOf<Kind extends Part["kind"]> = Linked<PartOfKind<Kind>>;

interface RootKind<Kind extends Part["kind"]> {
  readonly kinds: readonly Kind[];
  readonly label: string;
}

const MODULE: RootKind<Part["kind"]> = {
  kinds: ["workflow", "application"],
  label: "an @Application or a @Workflow",
};

const HOW_TO_COMPILE =
  "Run the output of `agboss build`; under Vite or Vitest, add the `agboss/vite` plugin.";

/** The manifest's parts, gathered from the classes that one root reaches. */
export class Links<Root extends Part["kind"] = "workflow" | "application"> {
  root: LinkedOf<Root>;
  private readonly byId = new Map<ComponentId, Linked>();
  private readonly byType = new Map<unknown, Linked>();
  /** The names of the classes met that carry no part. Some, such as error classes, need none. */
  private readonly bare = new Set<string>();

  /** `extra` holds further classes to link, such as the providers given to `createApp`. */
  constructor(root: AnyClass, extra: unknown = [], expected = MODULE as RootKind<Root>) {
    if (typeof root !== "function") {
      throw new AgbossError("app.not-a-module", `Expected ${expected.label} class, but got no class.`);
    }
    this.gather([root, extra]);
    const linked = this.byType.get(root);
    if (!linked) {
      throw new AgbossError(
        "app.not-compiled",
        `${root.name} is not ${expected.label} that agboss has compiled. ${HOW_TO_COMPILE}`,
      );
    }
    const errors = [...this.byId.values()].flatMap(({ entry }) => entry.errors ?? []);
    if (errors.length > 0) {
      throw new GraphRuleError([...new Map(errors.map((error) => [JSON.stringify(error), error])).values()]);
    }
    if (!expected.kinds.includes(linked.part.kind as Root)) {
      throw new AgbossError("app.not-a-module", `${linked.part.className} is not ${expected.label}.`);
    }
    this.root = linked as LinkedOf<Root>;
    this.checkHashes();
  }

  get(id: ComponentId): Linked {
    const linked = this.byId.get(id);
    if (linked) return linked;
    if (isBuiltIn(id)) this.gather([STANDARD_DTO_CLASSES, SEARCH_DTO_CLASSES]);
    return known(this.byId.get(id), `the class ${id}`);
  }

  ofKind<Kind extends Part["kind"]>(id: ComponentId, kind: Kind): LinkedOf<Kind> {
    const linked = this.get(id);
    return linked.part.kind === kind
      ? (linked as LinkedOf<Kind>)
      : known<never>(undefined, `the ${kind} ${id}`);
  }

  of(type: unknown): Linked | undefined {
    return this.byType.get(type);
  }

  /** Only before anything is made from the links. */
  replace(linked: Linked): void {
    this.byId.set(linked.part.id, linked);
    this.byType.set(linked.type, linked);
    if (linked.type === this.root.type) this.root = linked as LinkedOf<Root>;
  }

  parts(): Part[] {
    return [...this.byId.values()].map(({ part }) => part);
  }

  /** Looks for classes in lists, plain objects and the flow language's values, and never inside a provided value. */
  private gather(from: unknown): void {
    const seen = new Set([from]);
    for (const value of seen) {
      const inside = typeof value === "function" ? this.visitFunction(value as AnyClass) : contentsOf(value);
      for (const one of inside) if (typeof one === "object" || typeof one === "function") seen.add(one);
    }
  }

  private visitFunction(type: AnyClass): readonly unknown[] {
    if (this.byType.has(type)) return [];
    const attachment = attachmentOf(type);
    if (!attachment) {
      this.bare.add(type.name);
      // What a member's decorator returned.
      return "links" in type && Array.isArray(type.links) ? type.links : [];
    }
    const entry = entryOf(type, attachment);
    const [options, links] = evaluate(entry, attachment);
    const linked = { type, entry, part: entry.part, options: (options ?? {}) as Linked["options"] };
    this.byType.set(type, linked);
    if (!this.byId.has(entry.part.id)) this.byId.set(entry.part.id, linked);
    // The classes in a DTO's inherited fields are named by its base, and a channel's role is among its bases.
    const { kind } = entry.part;
    return [options, links, kind === "dto" || kind === "channel" ? lineageOf(type) : undefined];
  }

  private checkHashes(): void {
    for (const { entry, part } of this.byId.values()) {
      for (const [id, hash] of Object.entries(entry.builtAgainst)) {
        const other = this.byId.get(id);
        if (other?.entry.hash === hash) continue;
        const name = nameIn(id);
        if (!other && this.bare.has(name)) {
          throw new AgbossError(
            "app.not-compiled",
            `${name}, which ${part.className} uses, was not compiled by agboss. ${HOW_TO_COMPILE}`,
          );
        }
        throw new AgbossError(
          "app.stale-build",
          `${part.className} was compiled against another version of ${name}. Build the whole project again.`,
        );
      }
    }
  }
}

function contentsOf(value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value;
  if (value instanceof Declared) return value.args;
  if (value instanceof Replacement) return lineageOf(value.fake);
  return isPlainObject(value) ? Object.values(value) : [];
}

function entryOf(type: AnyClass, { format, entry }: Attachment): ManifestEntry {
  if (format === MANIFEST_FORMAT) return JSON.parse(entry) as ManifestEntry;
  throw new AgbossError(
    "app.stale-build",
    `${type.name} was compiled to manifest format ${format}, and this agboss reads format ${MANIFEST_FORMAT}. Build and run with one version.`,
  );
}

function evaluate(
  { part, errors }: ManifestEntry,
  attachment: Attachment,
): [options: unknown, links: unknown] {
  try {
    return [attachment.options(), attachment.links()];
  } catch (cause) {
    // Options that the compiler rejected may well not evaluate, and its errors say more.
    if (errors) return [undefined, undefined];
    throw new AgbossError(
      "setting.invalid",
      `The options of ${part.className} could not be evaluated: ${messageOf(cause)}`,
      { cause },
    );
  }
}

/** Follows the keys that the compiler recorded, from a decorator's options to a class inside them. */
export function optionAt({ options }: Linked, path: readonly (string | number)[]): unknown {
  return path.reduce<unknown>(
    (value, key) => Reflect.get(value instanceof Declared ? value.args : (value as object), key),
    options,
  );
}

/** The part of one class on its own, if it is compiled. */
export function partOf(type: unknown): Part | undefined {
  const attachment = typeof type === "function" ? attachmentOf(type as AnyClass) : undefined;
  return attachment && entryOf(type as AnyClass, attachment).part;
}
