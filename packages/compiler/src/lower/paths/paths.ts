import type { Shape, StepKind } from "@agboss/core";
import { closest, listed } from "../../diagnostics/wording.js";
import { spanOf } from "../../model/component.js";
import { readPlace } from "../../model/places.js";
import { labelOf, sameShape } from "../../model/shapes.js";
import { extentOf, type Value } from "../../model/value.js";
import { type FlowBuilder, KIND_NAMES } from "../builder.js";
import { classNameOf, type DraftExit, type DraftNode, type DraftStep } from "../draft.js";
import { type Call, Calls } from "../calls.js";
import { LAUNCH_CALLS, lowerJoin, lowerLaunch, reportShared, routeTitle } from "./launches.js";
import { checkReturns, checkTextTarget, readAbout, readReturns } from "./returns.js";

export const PATH_SOURCES = ["start", "agent", "router", "action", "workflow"];

const STEP_CALLS = new Map<string, StepKind>([
  ["toAgent", "agent"],
  ["toRouter", "router"],
  ["toAction", "action"],
  ["toWorkflow", "workflow"],
  ["toFinish", "finish"],
]);

const WHERE_CALLS_GO: Readonly<Record<string, string>> = {
  onError: "comes right after its step, before that step's `.returns`",
  onJoinError: "comes right after a join, before its `.returns`",
  returns: "comes right after a start, a step or a join",
  chooseOne: "comes right after a router",
  switch: "comes right after a step's `.returns(oneOf(…))`",
  join: "comes right after a launch",
  joinQuorum: "comes right after a launch",
  joinQuorumGroups: "comes right after a launch",
  acceptedBy: "comes right after a launch",
};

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

/** The node that a call names, held against the kind that the call takes. */
export function nodeIn(
  flow: FlowBuilder,
  call: Call,
  value: Value | undefined,
  kind?: StepKind,
): DraftStep | undefined {
  if (!value) return flow.edges.report("flow.invalid", call.span, `\`${call.name}\` needs a class.`);
  const place = readPlace(value, `The argument of \`${call.name}\``, flow.edges);
  if (place?.name !== undefined) {
    flow.edges.report(
      "flow.mixed-notation",
      place.span,
      "`node(…)` belongs to transitions; in paths one class is one node.",
      {
        fix: "Declare a second class that shares an options constant.",
      },
    );
    return undefined;
  }
  const node = place && flow.step(place);
  if (node?.component.part.kind === "quorumRouter") {
    flow.edges.report(
      "flow.wrong-kind",
      value.span,
      `${classNameOf(node)} is a @QuorumRouter, which only transitions use.`,
    );
  } else if (
    node &&
    kind &&
    node.kind !== kind &&
    (node.kind !== "start" || PATH_SOURCES.includes(call.name))
  ) {
    const right = STEP_CALLS.has(call.name)
      ? [...STEP_CALLS].find(([, one]) => one === node.kind)?.[0]
      : undefined;
    const message = `\`${call.name}\` takes ${KIND_NAMES[kind]}, but ${classNameOf(node)} is ${KIND_NAMES[node.kind]}.`;
    const edit = right && { title: `Use \`${right}\``, span: call.span, text: right };
    // A path that was meant to begin or end here lacks that end, which is no further mistake.
    (kind === "start" || kind === "finish" ? flow.edges : flow).report(
      "flow.wrong-kind",
      value.span,
      message,
      edit ? { fix: `${edit.title}.`, edit } : {},
    );
  }
  return node;
}

/** Takes the rest of a path from an open end. A loop, since a path can be hundreds of steps long. */
function follow(flow: FlowBuilder, from: OpenEnd | undefined, calls: Calls): void {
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
function afterNode(flow: FlowBuilder, node: DraftStep, calls: Calls): OpenEnd | undefined {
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
    if (extra)
      flow.edges.report(
        "flow.invalid",
        extra.span,
        `Nothing follows \`${next.name}\`: each branch goes on by itself.`,
      );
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

function reportMisplaced(flow: FlowBuilder, { name, span }: Call): undefined {
  if (name === "toPause")
    flow.edges.report("option.not-built", span, "Pauses are not supported yet.", { fix: "Remove the step." });
  else if (Object.hasOwn(WHERE_CALLS_GO, name))
    flow.edges.report("flow.invalid", span, `\`.${name}\` ${WHERE_CALLS_GO[name] ?? ""}.`, {
      fix: "Move the call there, or remove it.",
    });
  else {
    const meant = closest(name, [
      ...STEP_CALLS.keys(),
      ...LAUNCH_CALLS.keys(),
      ...Object.keys(WHERE_CALLS_GO),
    ]);
    const edit = meant && { title: `Change to \`${meant}\``, span, text: meant };
    flow.edges.report(
      "flow.invalid",
      span,
      `\`.${name}\` is not part of a path.`,
      edit ? { fix: `Did you mean \`.${meant}\`?`, edit } : {},
    );
  }
  return undefined;
}

function lowerHandler(flow: FlowBuilder, node: DraftNode, { name, args: [error, side], span }: Call): void {
  const path = side && Calls.from(side, [...STEP_CALLS.keys()]);
  if (!error || !side) {
    flow.edges.report("flow.invalid", span, `\`${name}\` takes an error class and a side path.`);
  } else if (!path) {
    flow.edges.wrong(
      side,
      "A side path",
      "a path that begins with toAction, toAgent, toRouter, toWorkflow or toFinish",
      "flow.invalid",
    );
  } else {
    const [argument] = path.head.args;
    const target = nodeIn(flow, path.head, argument, STEP_CALLS.get(path.head.name));
    flow.addHandler(node, error, target, argument?.span ?? span);
    if (target) follow(flow, afterNode(flow, target, path.rest), path.rest);
  }
}

function lowerChoice(flow: FlowBuilder, router: DraftStep, call: Call): undefined {
  const { component } = router;
  if (component.part.kind !== "router") return reportMisplaced(flow, call);
  const { routes, className } = component.part;
  const open = new Map(routes.map((route) => [route.name, route]));
  for (const value of call.args) {
    const path = Calls.from(value, ["route"]);
    if (!path) flow.edges.wrong(value, "An argument of `chooseOne`", "route(…)", "flow.invalid");
    const target = path && nodeIn(flow, path.head, path.head.args[0]);
    if (!target) continue;
    const span = path.head.args[0]?.span ?? extentOf(value);
    if (!open.delete(target.name) && !router.isBroken) {
      const problem = routes.some(({ name }) => name === target.name)
        ? "is continued twice"
        : `is not among ${className}'s \`routes\``;
      flow.edges.report("router.routes-mismatch", span, `The route to ${classNameOf(target)} ${problem}.`, {
        fix: `Name each of its routes once: ${listed(routes.map((route) => routeTitle(flow, route)))}.`,
      });
    }
    const exit: DraftExit = { label: target.name, gives: [], to: undefined, span };
    router.exits.push(exit);
    flow.connect([exit], target, span);
    follow(flow, afterNode(flow, target, path.rest), path.rest);
  }

  if (open.size > 0 && !flow.edges.failed) {
    const names = [...open.values()].map((route) => routeTitle(flow, route));
    flow.edges.report(
      "router.routes-mismatch",
      call.span,
      `${className} can choose ${listed(names)}, which the flow does not continue.`,
      {
        fix: `Add ${listed(names.map((name) => `route(${name})`))}, or remove the route from the router.`,
        related: [...open.keys()].map((name) => ({
          span: spanOf(component, `routes.${name}`),
          message: "The route is declared here.",
        })),
      },
    );
  }
  for (const { name, targets } of routes) {
    if (!targets.some(({ optional }) => optional)) continue;
    flow.report(
      "flow.mixed-notation",
      spanOf(component, `routes.${name}`),
      "An `optional(…)` route belongs to transitions.",
      {
        fix: "In paths, put the router before a launch and give the route `failure: FailurePolicy.Skip`.",
      },
    );
  }
  return undefined;
}

function lowerSwitch(flow: FlowBuilder, node: DraftStep, call: Call): undefined {
  if (node.kind === "start" || node.kind === "router") return reportMisplaced(flow, call);
  const open = new Set(node.exits);
  const alternatives = labelOf(node.exits.flatMap(({ gives }) => gives[0]?.shape ?? []));
  let isRead = true;
  let hasStrayCase = false;
  for (const value of call.args) {
    const path = Calls.from(value, ["caseOf"]);
    const [caseValue, options] = path?.head.args ?? [];
    if (!path || !caseValue)
      flow.edges.wrong(value, "An argument of `switch`", "caseOf(SomeDto)", "flow.invalid");
    const shape = caseValue && flow.shapes.single(caseValue, "The argument of `caseOf`");
    if (!path || !shape) {
      isRead = false;
      flow.edges.failed = true;
      continue;
    }
    const isCase = ({ gives: [given] }: DraftExit): boolean => !!given && sameShape(given.shape, shape);
    let exit = [...open].find(isCase);
    if (!exit) {
      const problem = node.exits.some(isCase)
        ? "has a case already"
        : `is not what ${classNameOf(node)} gives, which is ${alternatives}`;
      if (!node.isBroken)
        flow.report("flow.switch-unknown-case", extentOf(caseValue), `${shape.label} ${problem}.`, {
          fix: `Give each alternative of ${alternatives} one case.`,
        });
      hasStrayCase = true;
      // The case's own path is still lowered, so that its nodes are not reported as unreachable as well.
      exit = { label: shape.label, gives: [{ shape }], to: undefined, span: call.span };
      node.exits.push(exit);
    }
    open.delete(exit);
    const about = readAbout(flow, options, path.head.span);
    if (about && exit.gives[0]) exit.gives[0].about = about;
    if (!path.rest.peek())
      flow.edges.report("graph.dead-end", extentOf(caseValue), `The case of ${shape.label} leads nowhere.`);
    follow(flow, { from: node, exits: [exit], list: shape.list ? shape : undefined }, path.rest);
  }
  // A stray case was likely meant for the alternative that has none.
  if (open.size > 0 && hasStrayCase) flow.edges.failed = true;
  else if (open.size > 0 && isRead && !node.isBroken) {
    const labels = [...open].map(({ label }) => label);
    flow.edges.report(
      "flow.switch-not-exhaustive",
      call.span,
      `${classNameOf(node)} can give ${listed(labels)}, for which there is no case.`,
      {
        fix: `Add ${listed(labels.map((label) => `caseOf(${label})`))}.`,
      },
    );
  }
  return undefined;
}
