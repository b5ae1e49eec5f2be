import type { AnyClass } from "../authoring/class.js";
import type { Dependency } from "../authoring/injection.js";
import { ExecutionContext } from "../context/execution-context.js";
import { GraphRuleError, type Violation } from "../errors/app-errors.js";
import type { Linked, Links } from "../link/link.js";
import { allWorkflows, componentsOf, listedWorkflows } from "../link/members.js";
import { Clock, IdGenerator } from "./infrastructure.js";
import { Registry } from "./registry.js";

/** What a dependency resolves to. */
export type Source =
  | { readonly kind: "class"; readonly linked: Linked }
  | { readonly kind: "value"; readonly value: unknown }
  | { readonly kind: "default"; readonly contract: AnyClass };

/** What a container will create, with nothing created yet. */
export interface ContainerPlan {
  /** Dependencies first. */
  readonly classes: ReadonlyMap<Linked, readonly Source[]>;
  readonly clock: Source;
  readonly ids: Source;
}

const DEFAULTS: readonly AnyClass[] = [ExecutionContext, Clock, IdGenerator];

/** Whether the class has code of its own to run. */
function isInstantiated({ part }: Linked): boolean {
  if (part.kind === "router" || part.kind === "arbiter") return part.decidedBy === "code";
  return part.kind === "finish" ? !!part.input : part.kind !== "agent" && part.kind !== "start";
}

/**
 * Resolves every dependency, or throws all that is wrong. The compiler has proved this for the root that it saw,
 * but an app may be made from an inner workflow, and `overrides` replace what the modules list.
 */
export function planContainer(links: Links, overrides: readonly unknown[]): ContainerPlan {
  const violations: Violation[] = [];
  const workflows = allWorkflows(links);
  const top = new Set<Linked>([links.root, ...listedWorkflows(links)]);
  const modules = new Set<Linked>([links.root, ...workflows]);
  const listed = new Registry(links, violations);
  const given = new Registry(links, violations);
  for (const module of modules) listed.add(module.options.providers, module, !top.has(module));
  given.add(overrides);

  const replaced = new Set<Linked>();
  const sourceOf = (dep: Dependency, consumer: string): Source => {
    const layer = given.implementationsOf(dep).length > 0 || given.values.has(dep) ? given : listed;
    if (layer.values.has(dep)) return { kind: "value", value: layer.values.get(dep) };
    const [linked, ...others] = layer.implementationsOf(dep);
    if (layer === given)
      for (const one of listed.implementationsOf(dep)) if (one !== linked) replaced.add(one);
    if (linked && others.length === 0) return { kind: "class", linked };
    if (linked) {
      const names = [linked, ...others].map(({ part }) => part.className).join(", ");
      violations.push({
        code: "di.ambiguous-implementation",
        message: `${consumer} depends on ${dep.name}, and several listed classes implement it: ${names}.`,
      });
    } else if (!DEFAULTS.includes(dep as AnyClass)) {
      violations.push({
        code: "di.unregistered-provider",
        message: `${consumer}: "${dep.name}" is not registered. Add it to \`providers\`.`,
      });
    }
    return { kind: "default", contract: dep as AnyClass };
  };

  const classes = new Map<Linked, readonly Source[]>();
  const add = (linked: Linked, trail: readonly Linked[]): void => {
    if (classes.has(linked)) return;
    if (trail.includes(linked)) {
      const names = [...trail.slice(trail.indexOf(linked)), linked]
        .map(({ part }) => part.className)
        .join(" → ");
      violations.push({ code: "di.cycle", message: `These providers depend on each other: ${names}.` });
      return;
    }
    const sources = depsOf(linked).map((dep) => sourceOf(dep, linked.part.className));
    for (const source of sources) if (source.kind === "class") add(source.linked, [...trail, linked]);
    classes.set(linked, sources);
  };

  const clock = sourceOf(Clock, "agboss");
  const ids = sourceOf(IdGenerator, "agboss");
  const components = [
    ...new Set([...workflows.flatMap((workflow) => componentsOf(workflow, links)), ...modules]),
  ].filter(isInstantiated);
  const providers = [...links.root.part.injectionOrder.map((id) => links.get(id)), ...given.classes];
  // A listed class that an override stands in for is created only if something still asks for it.
  for (const linked of given.classes.size > 0 ? [...providers, ...components] : []) {
    for (const dep of [linked.type, ...depsOf(linked)])
      if (given.implementationsOf(dep).length > 0) sourceOf(dep, linked.part.className);
  }
  for (const linked of [...providers.filter((one) => !replaced.has(one)), ...components]) add(linked, []);

  if (violations.length > 0)
    throw new GraphRuleError([...new Map(violations.map((one) => [one.message, one])).values()]);
  return { classes, clock, ids };
}

function depsOf({ options }: Linked): readonly Dependency[] {
  return (options.deps ?? []) as readonly Dependency[];
}
