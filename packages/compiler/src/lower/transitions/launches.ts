import type { RouteTarget } from "@agboss/core";
import { spanOf } from "../../model/component.js";
import { Expect } from "../../model/expect.js";
import { readBranch } from "../../model/places.js";
import type { Span } from "../../model/span.js";
import { extentOf } from "../../model/value.js";
import { type FlowBuilder, KIND_NAMES } from "../builder.js";
import { type Call, Calls } from "../calls.js";
import { classNameOf, type DraftBranch, type DraftExit, type DraftStep } from "../draft.js";
import type { Join } from "./joins.js";
import { type Mention, mention } from "./mentions.js";

function branchTo(
  flow: FlowBuilder,
  node: DraftStep | undefined,
  span: Span,
  skipsFailure: boolean,
): DraftBranch[] {
  if (node?.kind !== "start" && node?.kind !== "finish") {
    return node ? [{ to: node, span, skipsFailure }] : [];
  }
  flow.edges.report(
    "flow.wrong-kind",
    span,
    `${classNameOf(node)} is ${KIND_NAMES[node.kind]}, so it cannot be a branch.`,
  );
  return [];
}

export function lowerParallel(flow: FlowBuilder, source: DraftStep, call: Call): void {
  if (call.args.length === 0) flow.edges.report("flow.invalid", call.span, "`nextParallel` needs a node.");
  const launch = flow.launch(source, source.exits, call.span);
  for (const value of call.args) {
    const place = readBranch(value, "An argument of `nextParallel`", flow.edges);
    if (place) launch.branches.push(...branchTo(flow, flow.step(place), place.span, place.optional));
  }
}

export function lowerBatch(flow: FlowBuilder, source: DraftStep, call: Call): void {
  const [targetValue, strategyValue, optionsValue] = call.args;
  const target = mention(flow, call, targetValue);
  if (target && !["agent", "action", "pause", "workflow"].includes(target.node.kind)) {
    flow.edges.report(
      "batch.invalid-target",
      target.span,
      `${classNameOf(target.node)} is ${KIND_NAMES[target.node.kind]}, so it cannot run for each batch.`,
    );
    return;
  }
  const isLeftOut = !strategyValue || (strategyValue.kind === "unknown" && !strategyValue.unresolved);
  const strategy = isLeftOut
    ? flow.expect.report(
        "batch.not-a-strategy",
        strategyValue?.span ?? call.span,
        "`batchParallel` needs a strategy's class after its target.",
      )
    : flow.expect.class(strategyValue, "The strategy of `batchParallel`", "batch.not-a-strategy");
  if (strategy && !flow.components.ofKind(strategy.ref.id, "strategy")) {
    flow.report(
      "batch.not-a-strategy",
      strategy.span,
      `${strategy.ref.name} is not a @BatchParallelStrategy.`,
    );
  }
  const expect = new Expect((code, ...rest) => {
    flow.report(code === "option.invalid" ? "batch.invalid-option" : code, ...rest);
  });
  const known = ["concurrencyLimit", "batchSize", "maxItems", "overflow"];
  const options = expect.options(optionsValue, call.span, { subject: "`batchParallel`", known });
  if (!target) return;

  const launch = flow.launch(source, source.exits, call.span);
  launch.branches.push({ to: target.node, span: target.span });
  launch.maxConcurrency = options.integer("concurrencyLimit", 1);
  launch.items = {
    source: { strategy: strategy?.ref.id ?? "", batchSize: options.integer("batchSize", 1) ?? 1 },
    maxItems: options.integer("maxItems", 1),
    truncates: options.oneOf("overflow", ["fail", "truncate"]) === "truncate",
  };
  if (!options.get("maxItems")) options.forbid("overflow", "without `maxItems`");
}

export function lowerRoutes(flow: FlowBuilder, { node: router, span }: Mention, call: Call): void {
  const { component } = router;
  if (component.part.kind !== "router") {
    flow.edges.report(
      "router.not-a-router",
      span,
      `\`routes()\` follows a router, but ${classNameOf(router)} is ${KIND_NAMES[router.kind]}.`,
    );
    return;
  }
  if (!flow.continue(router, span)) return;
  if (router.isBroken) flow.edges.failed = true;
  if (call.args[0]) {
    flow.report(
      "option.no-effect",
      extentOf(call.args[0]),
      "`routes()` reads a router's own routes, and takes no arguments here.",
      { fix: "Remove the arguments." },
    );
  }
  for (const { name, targets } of component.part.routes) {
    const at = component.published ? call.span : spanOf(component, `routes.${name}`);
    const nodeOf = (target: RouteTarget): DraftStep | undefined =>
      flow.step({ ref: { id: target.component, name: target.name }, name: target.name, span: at });
    const exit: DraftExit = { label: name, gives: [], to: undefined, span: at };
    router.exits.push(exit);
    const [only, second] = targets;
    if (only && !second && !only.optional) {
      flow.connect([exit], nodeOf(only), at);
    } else {
      const branches = targets.flatMap((target) => branchTo(flow, nodeOf(target), at, !!target.optional));
      flow.launch(router, [exit], at).branches.push(...branches);
    }
  }
}

export function plainJoin(flow: FlowBuilder, call: Call): Pick<Join, "next"> | undefined {
  const to = mention(flow, call, call.args[0]);
  const next: DraftExit = { label: "", gives: [], to: undefined, span: call.span };
  if (to) flow.connect([next], to.node, to.span);
  return next.to && { next };
}

export function quorumJoin(
  flow: FlowBuilder,
  call: Call,
  rest: Calls,
): Pick<Join, "next" | "quorum"> | undefined {
  const router = mention(flow, call, call.args[0], true);
  const routes = rest.take();
  if (routes?.name !== "routes" || routes.args.length === 0) {
    return flow.edges.report(
      "flow.invalid",
      (routes ?? call).span,
      "`joinQuorum(…)` is followed by `.routes(…)` with its targets.",
    );
  }
  if (!router) return undefined;
  const { node } = router;
  if (node.component.part.kind !== "quorumRouter") {
    return flow.edges.report("flow.wrong-kind", router.span, `${classNameOf(node)} is not a @QuorumRouter.`);
  }
  if (!flow.continue(node, router.span)) return undefined;
  for (const value of routes.args) {
    const to = mention(flow, routes, value);
    if (!to || node.exits.some(({ label }) => label === to.node.name)) continue;
    node.exits.push({ label: to.node.name, gives: [], to: undefined, span: to.span });
    flow.connect(node.exits.slice(-1), to.node, to.span);
  }
  const known = ["min", "max", "timeoutSeconds"];
  const options = flow.edges.options(call.args[1], call.span, { subject: "`joinQuorum`", known });
  const timeout = options.get("timeoutSeconds");
  const seconds = options.number("timeoutSeconds");
  if (timeout && seconds !== undefined && seconds <= 0) {
    flow.expect.wrong(timeout, "`timeoutSeconds`", "above 0");
  }
  return {
    next: { label: "", gives: [], to: node, span: router.span },
    quorum: { judge: node.component.part.id, min: options.require("min"), max: options.get("max"), seconds },
  };
}
