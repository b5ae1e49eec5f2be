import { listed } from "../../diagnostics/wording.js";
import { spanOf } from "../../model/component.js";
import { labelOf, sameShape } from "../../model/shapes.js";
import { extentOf } from "../../model/value.js";
import type { FlowBuilder } from "../builder.js";
import { type Call, Calls } from "../calls.js";
import { classNameOf, type DraftExit, type DraftStep } from "../draft.js";
import { nodeIn, reportMisplaced } from "./grammar.js";
import { routeTitle } from "./launches.js";
import { afterNode, follow } from "./paths.js";
import { readAbout } from "./returns.js";

export function lowerChoice(flow: FlowBuilder, router: DraftStep, call: Call): undefined {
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
      { fix: "In paths, put the router before a launch and give the route `failure: FailurePolicy.Skip`." },
    );
  }
  return undefined;
}

export function lowerSwitch(flow: FlowBuilder, node: DraftStep, call: Call): undefined {
  if (node.kind === "start" || node.kind === "router") return reportMisplaced(flow, call);
  const open = new Set(node.exits);
  const alternatives = labelOf(node.exits.flatMap(({ gives }) => gives[0]?.shape ?? []));
  let isRead = true;
  let hasStrayCase = false;
  for (const value of call.args) {
    const path = Calls.from(value, ["caseOf"]);
    const [caseValue, options] = path?.head.args ?? [];
    if (!path || !caseValue) {
      flow.edges.wrong(value, "An argument of `switch`", "caseOf(SomeDto)", "flow.invalid");
    }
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
      if (!node.isBroken) {
        flow.report("flow.switch-unknown-case", extentOf(caseValue), `${shape.label} ${problem}.`, {
          fix: `Give each alternative of ${alternatives} one case.`,
        });
      }
      hasStrayCase = true;
      // The case's own path is still lowered, so that its nodes are not reported as unreachable as well.
      exit = { label: shape.label, gives: [{ shape }], to: undefined, span: call.span };
      node.exits.push(exit);
    }
    open.delete(exit);
    const about = readAbout(flow, options, path.head.span);
    if (about && exit.gives[0]) exit.gives[0].about = about;
    if (!path.rest.peek()) {
      flow.edges.report("graph.dead-end", extentOf(caseValue), `The case of ${shape.label} leads nowhere.`);
    }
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
      { fix: `Add ${listed(labels.map((label) => `caseOf(${label})`))}.` },
    );
  }
  return undefined;
}
