import type { RouteTarget } from "@agboss/core";
import { spanOf } from "../../model/component.js";
import { Expect } from "../../model/options.js";
import { readBranch, readPlace } from "../../model/places.js";
import type { Span } from "../../model/span.js";
import { extentOf, type Value } from "../../model/value.js";
import { type FlowBuilder, KIND_NAMES } from "../builder.js";
import { classNameOf, type DraftBranch, type DraftExit, type DraftStep } from "../draft.js";
import { type Call, Calls } from "../calls.js";
import { connectJoins, type Join } from "./joins.js";

export const TRANSITION_SOURCES = ["from", "chain", "catchError"];

/** A node, and where a transition names it. */
interface Mention {
  readonly node: DraftStep;
  readonly span: Span;
}

export function lowerTransitions(flow: FlowBuilder, values: readonly Value[]): void {
  const joins: Join[] = [];
  for (const value of values) {
    const transition = Calls.from(value, TRANSITION_SOURCES);
    if (!transition) continue;
    const { head, rest } = transition;
    if (head.name === "chain") lowerChain(flow, head);
    else if (head.name === "catchError") lowerCatch(flow, head, rest);
    else lowerFrom(flow, head, rest, joins);
    const extra = rest.peek();
    if (extra)
      flow.edges.report(
        "flow.invalid",
        extra.span,
        `\`.${extra.name}\` cannot follow here; begin another transition.`,
      );
  }
  connectJoins(flow, joins);
}

function mention(
  flow: FlowBuilder,
  call: Call,
  value: Value | undefined,
  mayBeQuorumRouter = false,
): Mention | undefined {
  if (!value) return flow.edges.report("flow.invalid", call.span, `\`${call.name}\` needs a node.`);
  const place = readPlace(value, `An argument of \`${call.name}\``, flow.edges);
  const node = place && flow.step(place);
  if (node?.component.part.kind === "quorumRouter" && !mayBeQuorumRouter) {
    return flow.edges.report(
      "flow.wrong-kind",
      value.span,
      `${classNameOf(node)} is a @QuorumRouter, which goes in \`joinQuorum\`.`,
    );
  }
  return node && { node, span: place.span };
}

/** Claims the continuation of a node that has one way on. */
function continueStep(flow: FlowBuilder, { node, span }: Mention): boolean {
  if (node.kind !== "router") return flow.continue(node, span);
  const name = classNameOf(node);
  flow.edges.report(
    "router.needs-routes",
    span,
    `${name} is a router, so it goes on only along its routes.`,
    {
      fix: `End the transition at the router, and add from(${name}).routes().`,
    },
  );
  return false;
}

function lowerChain(flow: FlowBuilder, call: Call): void {
  if (call.args.length < 2) flow.edges.report("flow.invalid", call.span, "`chain` takes two or more nodes.");
  const mentions = call.args.map((value) => mention(flow, call, value));
  mentions.forEach((from, index) => {
    const to = mentions[index + 1];
    if (from && to && continueStep(flow, from)) flow.connect(from.node.exits, to.node, to.span);
  });
}

function lowerCatch(flow: FlowBuilder, head: Call, rest: Calls): void {
  const from = mention(flow, head, head.args[0], true);
  const call = rest.take();
  if (call?.name !== "next" && call?.name !== "compensateWith") {
    flow.edges.report(
      "flow.invalid",
      (call ?? head).span,
      "`catchError(…)` is followed by `.next(…)` or `.compensateWith(…)`.",
    );
    return;
  }
  const to = mention(flow, call, call.args[0]);
  const anyError: Value = {
    kind: "class",
    ref: { id: "global#Error", name: "Error", ancestors: [] },
    span: head.span,
  };
  if (from && to) flow.addHandler(from.node, head.args[1] ?? anyError, to.node, to.span);
}

function lowerFrom(flow: FlowBuilder, head: Call, rest: Calls, joins: Join[]): void {
  const call = rest.take();
  if (head.args.length === 0) flow.edges.report("flow.invalid", head.span, "`from` needs a node.");
  const mentions = head.args.flatMap((value) => mention(flow, head, value) ?? []);
  if (!call) return flow.edges.report("flow.invalid", head.span, "`from(…)` does not say where to go.");
  if (call.name === "routes") {
    for (const router of mentions) lowerRoutes(flow, router, call);
    return;
  }

  const sources = mentions.filter((one) => continueStep(flow, one)).map(({ node }) => node);
  const exits = sources.flatMap((node) => node.exits);
  switch (call.name) {
    case "next": {
      const to = mention(flow, call, call.args[0]);
      if (to) flow.connect(exits, to.node, to.span);
      return;
    }
    case "nextParallel":
      for (const source of sources) lowerParallel(flow, source, call);
      return;
    case "batchParallel":
      for (const source of sources) lowerBatch(flow, source, call);
      return;
    case "join":
    case "joinQuorum": {
      const join = call.name === "join" ? plainJoin(flow, call) : quorumJoin(flow, call, rest);
      const start = mentions.find(({ node }) => node.kind === "start");
      if (start) {
        flow.edges.report(
          "flow.wrong-kind",
          start.span,
          `${classNameOf(start.node)} is a start, which is no branch to join.`,
          {
            fix: "Continue it with `.next(…)`.",
          },
        );
      } else if (join) {
        joins.push({ ...join, sources: new Set(sources) });
      }
      return;
    }
    default:
      flow.edges.report("flow.invalid", call.span, `\`.${call.name}\` is not part of a transition.`);
  }
}

function branchTo(
  flow: FlowBuilder,
  node: DraftStep | undefined,
  span: Span,
  skipsFailure: boolean,
): DraftBranch[] {
  if (node?.kind !== "start" && node?.kind !== "finish")
    return node ? [{ to: node, span, skipsFailure }] : [];
  flow.edges.report(
    "flow.wrong-kind",
    span,
    `${classNameOf(node)} is ${KIND_NAMES[node.kind]}, so it cannot be a branch.`,
  );
  return [];
}

function lowerParallel(flow: FlowBuilder, source: DraftStep, call: Call): void {
  if (call.args.length === 0) flow.edges.report("flow.invalid", call.span, "`nextParallel` needs a node.");
  const launch = flow.launch(source, source.exits, call.span);
  for (const value of call.args) {
    const place = readBranch(value, "An argument of `nextParallel`", flow.edges);
    if (place) launch.branches.push(...branchTo(flow, flow.step(place), place.span, place.optional));
  }
}

function lowerBatch(flow: FlowBuilder, source: DraftStep, call: Call): void {
  const [targetValue, strategyValue, optionsValue] = call.args;
  const target = mention(flow, call, targetValue);
  if (target && !["agent", "action", "workflow"].includes(target.node.kind)) {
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
  const known = ["concurrencyLimit", "batchSize", "maxItems"];
  const options = expect.options(optionsValue, call.span, { subject: "`batchParallel`", known });
  if (!target) return;

  const launch = flow.launch(source, source.exits, call.span);
  launch.branches.push({ to: target.node, span: target.span });
  launch.maxConcurrency = options.integer("concurrencyLimit", 1);
  launch.items = {
    source: { strategy: strategy?.ref.id ?? "", batchSize: options.integer("batchSize", 1) ?? 1 },
    maxItems: options.integer("maxItems", 1),
  };
}

function lowerRoutes(flow: FlowBuilder, { node: router, span }: Mention, call: Call): void {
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
      {
        fix: "Remove the arguments.",
      },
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

function plainJoin(flow: FlowBuilder, call: Call): Pick<Join, "next"> | undefined {
  const to = mention(flow, call, call.args[0]);
  const next: DraftExit = { label: "", gives: [], to: undefined, span: call.span };
  if (to) flow.connect([next], to.node, to.span);
  return next.to && { next };
}

function quorumJoin(flow: FlowBuilder, call: Call, rest: Calls): Pick<Join, "next" | "quorum"> | undefined {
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
  if (timeout && seconds !== undefined && seconds <= 0)
    flow.expect.wrong(timeout, "`timeoutSeconds`", "above 0");
  return {
    next: { label: "", gives: [], to: node, span: router.span },
    quorum: { judge: node.component.part.id, min: options.require("min"), max: options.get("max"), seconds },
  };
}
