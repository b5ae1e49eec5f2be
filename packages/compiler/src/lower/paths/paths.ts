import type { Shape, StepKind } from "@agboss/core";
import type { Value } from "../../model/value.js";
import type { FlowBuilder } from "../builder.js";
import { type Call, Calls } from "../calls.js";
import { classNameOf, type DraftExit, type DraftNode, type DraftStep } from "../draft.js";
import { lowerChoice, lowerSwitch } from "./choices.js";
import { LAUNCH_CALLS, nodeIn, PATH_SOURCES, reportMisplaced, STEP_CALLS } from "./grammar.js";
import { lowerJoin } from "./joins.js";
import { lowerLaunch, reportShared } from "./launches.js";
import { checkReturns, checkTextTarget, readReturns } from "./returns.js";

/** The open end of a path: the exits that its next call leads on. */
export interface OpenEnd {
  readonly from: DraftNode;
  readonly exits: readonly DraftExit[];
  /** Set when the path has just stated a list, so that a launch of one target runs once for each item. */
  readonly list: Shape | undefined;
}

export function lowerPath(flow: FlowBuilder, value: Value): void {
  const path = Calls.from(value, PATH_SOURCES);
  const node = path && nodeIn(flow, path.head, path.head.args[0], path.head.name as StepKind);
  if (node) follow(flow, afterNode(flow, node, path.rest), path.rest);
}

/** Takes the rest of a path from an open end. A loop, since a path can be hundreds of steps long. */
export function follow(flow: FlowBuilder, from: OpenEnd | undefined, calls: Calls): void {
  for (let end = from; end;) {
    const call = calls.take();
    if (!call) return;
    const kind = STEP_CALLS.get(call.name);
    if (kind) {
      const node = nodeIn(flow, call, call.args[0], kind);
      const span = call.args[0]?.span ?? call.span;
      if (node?.continuedAt && calls.peekPast("onError", "returns")) {
        // A second stage was meant, so no edge leads back to the first.
        if (node.depth > 0) reportShared(flow, node, span);
        else afterNode(flow, node, calls);
        return;
      }
      flow.connect(end.exits, node, span);
      if (node && end.from.kind !== "launch") checkTextTarget(flow, end.from, node, span);
      end = node && afterNode(flow, node, calls);
    } else if (LAUNCH_CALLS.has(call.name)) {
      const launch = lowerLaunch(flow, end, call, calls);
      if (!launch) return;
      for (const handler of calls.takeAll("onJoinError")) lowerHandler(flow, launch, handler);
      end = lowerJoin(flow, launch, calls);
    } else {
      reportMisplaced(flow, call);
      return;
    }
  }
}

/** Takes the calls that belong to a node. Returns its open end, unless the path ends or branches there. */
export function afterNode(flow: FlowBuilder, node: DraftStep, calls: Calls): OpenEnd | undefined {
  const first = calls.peek();
  if (node.kind === "finish") {
    if (first) flow.continue(node, first.span);
    return undefined;
  }

  for (const handler of calls.takeAll("onError")) lowerHandler(flow, node, handler);
  const stated = readReturns(flow, calls.takeAll("returns"));
  const next = calls.peek();
  const goesOn =
    next &&
    (STEP_CALLS.has(next.name) || LAUNCH_CALLS.has(next.name) || ["chooseOne", "switch"].includes(next.name));
  if (next && !goesOn) return reportMisplaced(flow, next);
  if (next && !flow.continue(node, next.span)) return undefined;
  if (stated) checkReturns(flow, node, stated, next?.span);
  if (!next) return undefined;

  if (next.name === "chooseOne" || next.name === "switch") {
    calls.take();
    (next.name === "switch" ? lowerSwitch : lowerChoice)(flow, node, next);
    const extra = calls.peek();
    if (extra) {
      flow.edges.report(
        "flow.invalid",
        extra.span,
        `Nothing follows \`${next.name}\`: each branch goes on by itself.`,
      );
    }
    return undefined;
  }
  if (node.kind === "router") {
    if (!LAUNCH_CALLS.has(next.name)) {
      flow.edges.report(
        "router.routes-mismatch",
        next.span,
        `${classNameOf(node)} is a router, so \`.chooseOne(…)\` follows it.`,
        { fix: "Write `.chooseOne(…)` with one `route(…)` for each of its routes." },
      );
      return undefined;
    }
    node.picksBranches = true;
    node.exits.push({ label: "", gives: [], to: undefined, span: next.span });
  }
  // A list that the path should have stated has been reported, and still feeds the launch.
  const declared = node.exits.flatMap(({ gives }) => gives.map(({ shape }) => shape));
  const [only, second] = stated?.at(-1)?.shapes ?? declared;
  return { from: node, exits: node.exits, list: only?.list && !second ? only : undefined };
}

function lowerHandler(flow: FlowBuilder, node: DraftNode, { name, args: [error, side], span }: Call): void {
  const path = side && Calls.from(side, [...STEP_CALLS.keys()]);
  if (!error || !side) {
    flow.edges.report("flow.invalid", span, `\`${name}\` takes an error class and a side path.`);
  } else if (!path) {
    flow.edges.wrong(
      side,
      "A side path",
      "a path that begins with toAction, toAgent, toRouter, toPause, toWorkflow or toFinish",
      "flow.invalid",
    );
  } else {
    const [argument] = path.head.args;
    const target = nodeIn(flow, path.head, argument, STEP_CALLS.get(path.head.name));
    flow.addHandler(node, error, target, argument?.span ?? span);
    if (target) follow(flow, afterNode(flow, target, path.rest), path.rest);
  }
}
