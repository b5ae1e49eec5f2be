import type { RoutePart, Shape, StepKind } from "@agboss/core";
import { listed } from "../../diagnostics/wording.js";
import { spanOf } from "../../model/component.js";
import type { Options } from "../../model/options.js";
import { FINISH_TEXT, itemShapeOf, listShapeOf, sameShape, STEP_FAILURE } from "../../model/shapes.js";
import type { Span } from "../../model/span.js";
import type { FlowBuilder } from "../builder.js";
import { classNameOf, type DraftBranch, type DraftLaunch, type DraftStep } from "../draft.js";
import { shapesOf, skipsFailures, yieldOf } from "../yields.js";
import type { Call, Calls } from "../calls.js";
import { nodeIn, type OpenEnd } from "./paths.js";
import { readQuorum } from "./quorums.js";
import { readReturns, type Stated } from "./returns.js";

export const LAUNCH_CALLS = new Map<string, StepKind>([
  ["toParallelAgents", "agent"],
  ["toParallelActions", "action"],
  ["toParallelWorkflows", "workflow"],
]);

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
  if (values.length === 0)
    return flow.edges.report("flow.invalid", call.span, `\`${call.name}\` needs a class to launch.`);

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
      {
        fix: "Use `.joinQuorum({ min })`, or remove `acceptedBy`.",
      },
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
    {
      related: [{ span: node.span, message: "Its other place is here." }],
    },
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
      {
        related: [{ span: spanOf(component, `routes.${name}`), message: "The route is declared here." }],
      },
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

/** Reads the `.returns` of a join, holds them against what the branches give, and returns the open end. */
export function lowerJoin(flow: FlowBuilder, launch: DraftLaunch, calls: Calls): OpenEnd | undefined {
  const stated = readReturns(flow, calls.takeAll("returns"));
  const next = calls.peek();
  if (!next) flow.edges.report("graph.dead-end", launch.span, "Nothing follows this launch's join.");
  if (!stated) flow.edges.failed = true;
  if (!stated || !next) return undefined;

  const given = launch.branches.flatMap((branch) => shapesOf(branch, launch));
  const isKnown = !launch.branches.some(({ to }) => to.isBroken);
  const failures = listShapeOf(STEP_FAILURE);
  if (skipsFailures(launch)) launch.gathers.push({ mode: "failures", from: [], into: failures });
  let isRight = true;
  for (const one of stated) {
    for (const shape of one.shapes) {
      if (sameShape(shape, failures) && skipsFailures(launch)) continue;
      const problem = gatherStated(launch, one, shape, given);
      if (problem && isKnown) flow.report(problem.code, one.span, problem.message, { fix: problem.fix });
      isRight &&= !problem;
    }
  }

  const unstated = [...new Map(given.map((shape) => [shape.dto, itemShapeOf(shape)])).values()].filter(
    ({ dto }) => !stated.some(({ shapes }) => shapes.some((shape) => shape.dto === dto)),
  );
  const missing = unstated
    .filter((shape) => !sameShape(shape, FINISH_TEXT))
    .map((shape) => naturalForm(launch, shape, given));
  if (missing.length > 0 && isKnown && isRight) {
    flow.report(
      "flow.returns-mismatch",
      next.span,
      `The join gives ${listed(missing)}, which the path does not state.`,
      {
        fix: `Add ${missing.map((label) => `.returns(${label})`).join("")} before this call.`,
      },
    );
  }
  for (const shape of unstated) {
    const isText = sameShape(shape, FINISH_TEXT);
    const mode = isText && !yieldOf(launch, [shape]).isCertain ? "ifWritten" : "one";
    launch.gathers.push({ mode, from: [shape], into: shape });
    if (!isText) launch.gathers.push({ mode: "list", from: [shape], into: listShapeOf(shape) });
  }
  const [only, second] = stated.at(-1)?.shapes ?? [];
  return { from: launch, exits: launch.exits, list: only?.list && !second ? only : undefined };
}

/** How a join gives a DTO unless the path asks for a list. */
function naturalForm(launch: DraftLaunch, item: Shape, given: readonly Shape[]): string {
  const list = listShapeOf(item);
  const { isCertain, most } = yieldOf(launch, [item]);
  if (most > 1 || given.some((shape) => sameShape(shape, list))) return list.label;
  return isCertain ? item.label : `optional(${item.label})`;
}

interface Problem {
  readonly code: "flow.returns-mismatch" | "flow.quorum-return-not-optional";
  readonly message: string;
  readonly fix: string;
}

function gatherStated(
  launch: DraftLaunch,
  stated: Stated,
  shape: Shape,
  given: readonly Shape[],
): Problem | undefined {
  const item = itemShapeOf(shape);
  const isRepeated = launch.gathers.some(({ into }) => sameShape(into, shape));
  const mayBeAbsent = stated.isOptional || stated.shapes.length > 1;
  const mode = shape.list ? "list" : mayBeAbsent ? "optional" : "one";
  launch.gathers.push({ mode, from: shape.list ? [item, shape] : [item], into: shape, about: stated.about });

  const code = "flow.returns-mismatch";
  if (isRepeated || !given.some(({ dto }) => dto === shape.dto)) {
    const message = isRepeated
      ? `The path states ${shape.label} twice.`
      : `No branch of this launch gives ${item.label}.`;
    return { code, message, fix: "Remove this `.returns`." };
  }
  const natural = naturalForm(launch, item, given);
  const fix = `Write .returns(${natural}).`;
  if (shape.list) return undefined;
  if (natural === listShapeOf(item).label)
    return { code, message: `The join can give several of ${item.label}.`, fix };
  if (stated.isOptional || yieldOf(launch, stated.shapes).isCertain) return undefined;
  return launch.quorum
    ? {
        code: "flow.quorum-return-not-optional",
        message: `The quorum can be reached without ${item.label}.`,
        fix,
      }
    : { code, message: `The join can go on without ${item.label}.`, fix };
}
