import type { RoutePart, Shape } from "@agboss/core";
import { spanOf } from "../../model/component.js";
import type { Options } from "../../model/options.js";
import type { Span } from "../../model/span.js";
import type { FlowBuilder } from "../builder.js";
import type { Call, Calls } from "../calls.js";
import { classNameOf, type DraftBranch, type DraftLaunch, type DraftStep } from "../draft.js";
import { LAUNCH_CALLS, nodeIn } from "./grammar.js";
import type { OpenEnd } from "./paths.js";
import { readQuorum } from "./quorums.js";

/** Lowers a launch up to and including its join call. */
export function lowerLaunch(
  flow: FlowBuilder,
  end: OpenEnd,
  call: Call,
  calls: Calls,
): DraftLaunch | undefined {
  const last = call.args.at(-1);
  const hasOptions = last?.kind === "object";
  const options = flow.expect.options(hasOptions ? last : undefined, call.span, {
    subject: `\`${call.name}\``,
    known: ["maxConcurrency", "maxItems", "overflow", "failure"],
  });
  const values = hasOptions ? call.args.slice(0, -1) : call.args;
  if (values.length === 0) {
    return flow.edges.report("flow.invalid", call.span, `\`${call.name}\` needs a class to launch.`);
  }

  const launch = flow.launch(end.from, end.exits, call.span);
  const skips = options.oneOf("failure", ["failFast", "skip"]) === "skip";
  const router = end.from.kind === "router" ? end.from : undefined;
  for (const value of values) {
    const target = nodeIn(flow, call, value, LAUNCH_CALLS.get(call.name));
    if (!target || !makeBranch(flow, target, value.span)) return undefined;
    launch.branches.push({
      to: target,
      span: value.span,
      skipsFailure: skips,
      ...routePolicy(router, target),
    });
  }
  if (router) checkRoutes(flow, router, launch);
  launch.maxConcurrency = options.integer("maxConcurrency", 1);
  readItems(flow, launch, values.length === 1 ? end.list : undefined, options);

  const arbiters = calls.takeAll("acceptedBy");
  const join = calls.take();
  if (join?.name === "joinQuorum" || join?.name === "joinQuorumGroups") {
    options.forbid("failure", "in a quorum, where a branch that fails just does not count");
    launch.quorum = readQuorum(flow, launch, join, arbiters);
    return launch.quorum && launch;
  }
  if (join?.name !== "join") {
    return flow.edges.report(
      "launch.join-required",
      call.span,
      `The branches of \`${call.name}\` are never joined.`,
    );
  }
  if (arbiters[0]) {
    flow.report(
      "option.no-effect",
      arbiters[0].span,
      "`acceptedBy` has no effect before a plain `.join()`.",
      { fix: "Use `.joinQuorum({ min })`, or remove `acceptedBy`." },
    );
  }
  return launch;
}

/** The join is a launched node's continuation. Several launches may share the node. */
function makeBranch(flow: FlowBuilder, node: DraftStep, span: Span): boolean {
  if (node.depth > 0) return true;
  if (node.kind === "start" || node.kind === "router" || node.kind === "finish") {
    flow.edges.failed = true;
    return false;
  }
  if (node.continuedAt) {
    reportShared(flow, node, span);
    return false;
  }
  flow.continue(node, span);
  node.depth = 1;
  for (const exit of node.exits) exit.to = "join";
  return true;
}

export function reportShared(flow: FlowBuilder, node: DraftStep, span: Span): void {
  flow.edges.report(
    "launch.shared-node",
    span,
    `${classNameOf(node)} is both launched and a step of its own.`,
    { related: [{ span: node.span, message: "Its other place is here." }] },
  );
}

/** A route as the flow names it: by its target's class. */
export function routeTitle({ components }: FlowBuilder, { targets }: RoutePart): string {
  return targets.map(({ component, name }) => components.get(component)?.part.className ?? name).join(" + ");
}

function routePolicy(router: DraftStep | undefined, target: DraftStep): Partial<DraftBranch> {
  const part = router?.component.part;
  const route = part?.kind === "router" ? part.routes.find(({ name }) => name === target.name) : undefined;
  if (!route) return {};
  const skips = route.failure ? route.failure === "skip" : route.targets[0]?.optional;
  return { onDemand: route.spawn !== "always", ...(skips !== undefined && { skipsFailure: skips }) };
}

function checkRoutes(flow: FlowBuilder, router: DraftStep, launch: DraftLaunch): void {
  const { component } = router;
  if (component.part.kind !== "router" || router.isBroken) return;
  const { routes, className } = component.part;
  for (const { to, span } of launch.branches) {
    if (routes.some(({ name }) => name === to.name)) continue;
    flow.report(
      "router.routes-mismatch",
      span,
      `${classNameOf(to)} is launched, but is not among ${className}'s \`routes\`.`,
    );
  }
  for (const route of routes) {
    const { name } = route;
    if (launch.branches.some(({ to }) => to.name === name)) continue;
    flow.report(
      "router.routes-mismatch",
      launch.span,
      `${className} can choose ${routeTitle(flow, route)}, which the launch does not list.`,
      { related: [{ span: spanOf(component, `routes.${name}`), message: "The route is declared here." }] },
    );
  }
}

function readItems(flow: FlowBuilder, launch: DraftLaunch, list: Shape | undefined, options: Options): void {
  if (!list) {
    const why =
      "here: a launch runs for each item only with one target, straight after `.returns(listOf(…))`";
    options.forbid("maxItems", why);
    options.forbid("overflow", why);
    return;
  }
  if (!options.get("maxItems") && !options.hasUnknownKey) {
    flow.report(
      "launch.max-items-required",
      launch.span,
      `This launch runs once for each item of ${list.label}, without a limit.`,
    );
  }
  const truncates = options.oneOf("overflow", ["fail", "truncate"]) === "truncate";
  launch.items = { source: { list }, maxItems: options.integer("maxItems", 1), truncates };
}
