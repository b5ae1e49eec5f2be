import { builtInId, policiesOf } from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";
import { AgbossError } from "../errors/agboss-error.js";
import type { AnyLinks, Linked, Links } from "../link/link.js";
import { allWorkflows, budgetsOf, componentsOf, listedWorkflows } from "../link/members.js";
import { INFRASTRUCTURE, JOURNAL_CONTRACTS } from "./built-ins.js";
import { type ContainerPlan, depsOf, Planner } from "./planner.js";
import { lineageOf } from "./replacement.js";

/** Whether the class has code of its own to run. */
function isInstantiated({ part }: Linked): boolean {
  if (part.kind === "judge") return true;
  if (part.kind === "guardrail") return part.refusal === "method";
  if ("decidedBy" in part) return part.decidedBy === "code";
  if (part.kind === "finish") return !!part.input;
  // A tool's channel is resolved instead, as a dependency is.
  return !["agent", "start", "pause", "channel", "channelRole"].includes(part.kind);
}

function isMemoryStrategy(linked: Linked | undefined): boolean {
  return linked?.part.kind === "service" && linked.part.ancestors.includes(builtInId("BaseMemoryStrategy"));
}

/**
 * Resolves every dependency of an app, or throws all that is wrong. The compiler has proved this for the root that
 * it saw, but an app may be made from an inner workflow, and `overrides` replace what the modules list.
 */
export function planContainer(links: Links, overrides: readonly unknown[]): ContainerPlan {
  const planner = new Planner(links, overrides, {
    advice: "Add it to `providers`.",
    unlisted: (dep) =>
      links.of(dep)?.part.kind === "channel" || isMemoryStrategy(links.of(dep)) ? links.of(dep) : undefined,
  });
  const { listed, given, replaced } = planner;
  const workflows = allWorkflows(links);
  const top = new Set<Linked>([links.root, ...listedWorkflows(links)]);
  const modules = new Set<Linked>([links.root, ...workflows]);
  for (const module of modules) listed.add(module.options.providers, module, !top.has(module));
  for (const module of modules) listed.add(module.options.mcp, module);
  const { observers = [], healthChecks = [] } = links.root.options as Record<string, AnyClass[] | undefined>;
  listed.add([...observers, ...healthChecks], links.root);

  const members = workflows.flatMap((workflow) => componentsOf(workflow, links));
  const policies = [...members, ...modules].flatMap(({ part }) =>
    policiesOf(part).map((id) => links.get(id)),
  );
  const components = [...new Set([...members, ...policies, ...modules, ...budgetsOf(links)])].filter(
    isInstantiated,
  );
  const channels = members.flatMap(({ part }) =>
    part.kind === "tool" && part.channel
      ? [{ type: links.get(part.channel).type, tool: part.className }]
      : [],
  );
  // A store that the caller gives stands in for one of the application's own making.
  const superseded = given.store ? JOURNAL_CONTRACTS.flatMap((one) => listed.implementationsOf(one)) : [];
  for (const linked of superseded) listed.classes.delete(linked);
  const ordered = links.root.part.injectionOrder.map((id) => links.get(id));
  const providers = [...ordered.filter((linked) => !superseded.includes(linked)), ...given.classes];

  // A listed class that an override stands in for is created only if something still asks for it.
  const contracts = [
    ...INFRASTRUCTURE,
    ...channels.map(({ type }) => type),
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
  for (const { type, tool } of channels) planner.resolve(type, tool);
  for (const { part } of members) {
    if (part.kind !== "agent" || !part.memoryStrategy) continue;
    planner.resolve(links.get(part.memoryStrategy).type, part.className);
  }
  for (const type of [...observers, ...healthChecks]) planner.resolve(type, links.root.part.className);
  const told = observers.flatMap((type) => [type, ...((links.of(type)?.options.deps ?? []) as AnyClass[])]);
  for (const linked of given.classes) checkObserver(linked, told);
  return planner.finish();
}

/** The compiler holds the modules' providers to this. A caller's class may stand in for one that is told of runs. */
function checkObserver({ type, part }: Linked, told: readonly AnyClass[]): void {
  if (part.kind !== "service" || !part.hook || lineageOf(type).some((one) => told.includes(one))) return;
  throw new AgbossError(
    "observer.unlisted",
    `${part.className} has the hook \`${part.hook}\`, which is never called from \`providers\`. Move it to \`@Application({ observers })\`.`,
  );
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
