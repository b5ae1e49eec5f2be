import type { AnyLinks, Linked, Links } from "../link/link.js";
import { allWorkflows, componentsOf, listedWorkflows } from "../link/members.js";
import { Clock, IdGenerator } from "./infrastructure.js";
import { type ContainerPlan, depsOf, Planner } from "./planner.js";

/** Whether the class has code of its own to run. */
function isInstantiated({ part }: Linked): boolean {
  if (part.kind === "router" || part.kind === "arbiter") return part.decidedBy === "code";
  return part.kind === "finish" ? !!part.input : part.kind !== "agent" && part.kind !== "start";
}

/**
 * Resolves every dependency of an app, or throws all that is wrong. The compiler has proved this for the root that
 * it saw, but an app may be made from an inner workflow, and `overrides` replace what the modules list.
 */
export function planContainer(links: Links, overrides: readonly unknown[]): ContainerPlan {
  const planner = new Planner(links, overrides, { advice: "Add it to `providers`." });
  const { listed, given, replaced } = planner;
  const workflows = allWorkflows(links);
  const top = new Set<Linked>([links.root, ...listedWorkflows(links)]);
  const modules = new Set<Linked>([links.root, ...workflows]);
  for (const module of modules) listed.add(module.options.providers, module, !top.has(module));

  const members = workflows.flatMap((workflow) => componentsOf(workflow, links));
  const components = [...new Set([...members, ...modules])].filter(isInstantiated);
  const providers = [...links.root.part.injectionOrder.map((id) => links.get(id)), ...given.classes];

  // A listed class that an override stands in for is created only if something still asks for it.
  const contracts = [
    Clock,
    IdGenerator,
    ...[...providers, ...components].flatMap((linked) => [linked.type, ...depsOf(linked)]),
  ];
  const overridden = given.classes.size > 0 ? contracts : [];
  const unwanted = new Set(
    [...replaced.keys(), ...overridden.filter((one) => given.implementationsOf(one).length > 0)].flatMap(
      (contract) => listed.implementationsOf(contract),
    ),
  );
  for (const linked of providers) if (given.classes.has(linked) || !unwanted.has(linked)) planner.add(linked);
  for (const linked of components) planner.add(linked);
  return planner.finish();
}

/** Plans one component outside any app. The services that it depends on need no listing. */
export function planAlone(links: AnyLinks, component: Linked, overrides: readonly unknown[]): ContainerPlan {
  const planner = new Planner(links, overrides, {
    advice: "Give it in `overrides`.",
    unlisted: (dep) => (links.of(dep)?.part.kind === "service" ? links.of(dep) : undefined),
  });
  planner.add(component);
  return planner.finish();
}
