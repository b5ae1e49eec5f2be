import { SpendRecorder } from "../authoring/budgets.js";
import type { AnyClass } from "../authoring/class.js";
import type { Dependency, InjectionToken } from "../authoring/injection.js";
import { DISPATCHER, type OpenDispatcher } from "../dispatched/dispatcher.js";
import { GraphRuleError, type Violation } from "../errors/app-errors.js";
import type { AnyLinks } from "../link/link.js";
import { TRACER, type Tracing } from "../observers/tracer.js";
import type { StoreProvider } from "../store/store.js";
import { INFRASTRUCTURE, isContext, isJudgeModel, isRouterFactory, JOURNAL_CONTRACTS } from "./built-ins.js";
import { Registry } from "./registry.js";
import { lineageOf, Replacement } from "./replacement.js";

/** A class that the container can create: a compiled one, or a test's fake. */
export interface Constructible {
  readonly type: AnyClass;
  readonly part: { readonly className: string };
  readonly options: Readonly<Record<string, unknown>>;
}

/** What a dependency resolves to. */
export type Source =
  | { readonly kind: "class"; readonly linked: Constructible }
  | { readonly kind: "value"; readonly value: unknown }
  | { readonly kind: "default"; readonly contract: Dependency };

/** What a container will create, with nothing created yet. */
export interface ContainerPlan {
  /** Dependencies first. */
  readonly classes: ReadonlyMap<Constructible, readonly Source[]>;
  readonly replaced: ReadonlyMap<Dependency, Source>;
  /** What the runtime itself asks for: its infrastructure, and the channels that tools name. */
  readonly resolved: ReadonlyMap<AnyClass, Source>;
  readonly store: StoreProvider | undefined;
  readonly tracing: Tracing | undefined;
  readonly openDispatcher: OpenDispatcher | undefined;
}

export function depsOf({ options }: Constructible): readonly Dependency[] {
  return (options.deps ?? []) as readonly Dependency[];
}

/** Resolves dependencies through three layers: a test's replacements, the caller's providers, and the modules'. */
export class Planner {
  private readonly violations: Violation[] = [];
  readonly listed: Registry;
  readonly given: Registry;
  readonly replaced = new Map<Dependency, Source>();
  private readonly classes = new Map<Constructible, readonly Source[]>();
  private readonly resolved = new Map<AnyClass, Source>();

  /** `unlisted` may supply a class that no layer has. `advice` ends the message about one that is still missing. */
  constructor(
    private readonly links: AnyLinks,
    overrides: readonly unknown[],
    private readonly missing: {
      readonly advice: string;
      readonly unlisted?: (dep: Dependency) => Constructible | undefined;
    },
  ) {
    this.listed = new Registry(links, this.violations);
    this.given = new Registry(links, this.violations);
    this.given.add(overrides.filter((one) => !(one instanceof Replacement)));
    const fakes = new Map<unknown, Source>();
    for (const { contract, fake } of overrides.filter((one) => one instanceof Replacement)) {
      const source = fakes.get(fake) ?? this.sourceOfFake(fake);
      fakes.set(fake, source);
      this.replaced.set(contract, source);
    }
  }

  /** Plans the class, after whatever it depends on. */
  add(linked: Constructible, trail: readonly Constructible[] = []): void {
    if (this.classes.has(linked)) return;
    if (trail.includes(linked)) {
      const names = [...trail.slice(trail.indexOf(linked)), linked].map(({ part }) => part.className);
      const message = `These providers depend on each other: ${names.join(" → ")}.`;
      this.violations.push({ code: "di.cycle", message });
      return;
    }
    const sources = depsOf(linked).map((dep) => this.sourceOf(dep, linked.part.className));
    for (const source of sources) if (source.kind === "class") this.add(source.linked, [...trail, linked]);
    this.classes.set(linked, sources);
  }

  /** Plans whatever stands for a class or a contract that the runtime asks for. */
  resolve(contract: AnyClass, consumer: string): void {
    const source = this.sourceOf(contract, consumer);
    if (source.kind === "class") this.add(source.linked);
    this.resolved.set(contract, source);
  }

  /** Throws all that is wrong, if anything is. */
  finish(): ContainerPlan {
    for (const contract of INFRASTRUCTURE) this.resolve(contract, "agboss");
    for (const source of this.replaced.values()) if (source.kind === "class") this.add(source.linked);
    this.checkStore();
    if (this.violations.length > 0) {
      throw new GraphRuleError([...new Map(this.violations.map((one) => [one.message, one])).values()]);
    }
    const { classes, replaced, resolved } = this;
    const valueOf = <Value>(token: InjectionToken<Value>): Value | undefined =>
      (this.given.values.get(token) ?? this.listed.values.get(token)) as Value | undefined;
    const store = this.given.store ?? this.listed.store;
    return {
      classes,
      replaced,
      resolved,
      store,
      tracing: valueOf(TRACER),
      openDispatcher: valueOf(DISPATCHER),
    };
  }

  /** A commit writes through one of these contracts what the other two read, so one layer has to give all three. */
  private checkStore(): void {
    const layers = [
      { has: (one: AnyClass) => this.replaced.has(one), store: undefined },
      ...[this.given, this.listed].map((layer) => ({
        has: (one: AnyClass) => layer.implementationsOf(one).length > 0,
        store: layer.store,
      })),
    ];
    const top = layers.find(({ has }) => JOURNAL_CONTRACTS.some(has));
    if (!top || (JOURNAL_CONTRACTS.every(top.has) && !top.store)) return;
    const names = JOURNAL_CONTRACTS.map(({ name }) => name).join(", ");
    const message = `A store of your own implements all of ${names}, and stands in place of provideSqlite or its kin.`;
    this.violations.push({ code: "store.incomplete", message });
  }

  private sourceOf(dep: Dependency, consumer: string): Source {
    const replacement = this.replaced.get(dep);
    if (replacement) return replacement;
    const { given, listed } = this;
    const layer = given.implementationsOf(dep).length > 0 || given.values.has(dep) ? given : listed;
    if (layer.values.has(dep)) return { kind: "value", value: layer.values.get(dep) };
    const [linked = this.missing.unlisted?.(dep), ...others] = layer.implementationsOf(dep);
    if (linked && others.length === 0) return this.replaced.get(linked.type) ?? { kind: "class", linked };
    if (linked) {
      const names = [linked, ...others].map(({ part }) => part.className).join(", ");
      this.violations.push({
        code: "di.ambiguous-implementation",
        message: `${consumer} depends on ${dep.name}, and several listed classes implement it: ${names}.`,
      });
    } else if (this.links.of(dep)?.part.kind === "channelRole") {
      this.violations.push({
        code: "di.missing-implementation",
        message: `${consumer} needs the role ${dep.name}. List a @Channel that extends it in the application's \`providers\`.`,
      });
    } else if (
      !INFRASTRUCTURE.includes(dep as AnyClass) &&
      !isContext(dep) &&
      dep !== SpendRecorder &&
      !isRouterFactory(dep) &&
      !isJudgeModel(dep)
    ) {
      this.violations.push({
        code: "di.unregistered-provider",
        message: `${consumer}: "${dep.name}" is not registered. ${this.missing.advice}`,
      });
    }
    return { kind: "default", contract: dep };
  }

  /** A fake without a decorator takes what the nearest compiled class that it extends takes. */
  private sourceOfFake(fake: Replacement["fake"]): Source {
    if (typeof fake !== "function") return { kind: "value", value: fake };
    const type = fake as AnyClass;
    const [compiled] = lineageOf(type).flatMap((one) => this.links.of(one) ?? []);
    if (compiled?.type === type) return { kind: "class", linked: compiled };
    const linked = { type, part: { className: type.name }, options: compiled?.options ?? {} };
    if (type.length > depsOf(linked).length) {
      const message = `The constructor of ${type.name} takes arguments, so it needs @Injectable({ deps }).`;
      this.violations.push({ code: "di.undecorated-provider", message });
    }
    return { kind: "class", linked };
  }
}
