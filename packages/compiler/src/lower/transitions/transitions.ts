import type { Value } from "../../model/value.js";
import type { FlowBuilder } from "../builder.js";
import { type Call, Calls } from "../calls.js";
import { classNameOf } from "../draft.js";
import { connectJoins, type Join } from "./joins.js";
import { lowerBatch, lowerParallel, lowerRoutes, plainJoin, quorumJoin } from "./launches.js";
import { type Mention, mention } from "./mentions.js";

export const TRANSITION_SOURCES = ["from", "chain", "catchError"];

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
    if (extra) {
      flow.edges.report(
        "flow.invalid",
        extra.span,
        `\`.${extra.name}\` cannot follow here; begin another transition.`,
      );
    }
  }
  connectJoins(flow, joins);
}

/** Claims the continuation of a node that has one way on. */
function continueStep(flow: FlowBuilder, { node, span }: Mention): boolean {
  if (node.kind !== "router") return flow.continue(node, span);
  const name = classNameOf(node);
  flow.edges.report(
    "router.needs-routes",
    span,
    `${name} is a router, so it goes on only along its routes.`,
    { fix: `End the transition at the router, and add from(${name}).routes().` },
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
  if (to && call.name === "compensateWith") to.node.isUndo = true;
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
          { fix: "Continue it with `.next(…)`." },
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
