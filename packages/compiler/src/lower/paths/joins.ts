import type { Shape } from "@agboss/core";
import { listed } from "../../diagnostics/wording.js";
import { FINISH_TEXT, itemShapeOf, listShapeOf, sameShape, STEP_FAILURE } from "../../model/shapes.js";
import type { FlowBuilder } from "../builder.js";
import type { Calls } from "../calls.js";
import type { DraftLaunch } from "../draft.js";
import { shapesOf, skipsFailures, yieldOf } from "../yields.js";
import type { OpenEnd } from "./paths.js";
import { readReturns, type Stated } from "./returns.js";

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
      { fix: `Add ${missing.map((label) => `.returns(${label})`).join("")} before this call.` },
    );
  }
  for (const shape of unstated) {
    const isText = sameShape(shape, FINISH_TEXT);
    const mode = isText && !yieldOf(launch, [shape]).isCertain ? "ifWritten" : "one";
    launch.gathers.push({ mode, from: [shape], into: shape });
    if (!isText || yieldOf(launch, [shape]).most > 1) {
      launch.gathers.push({ mode: "list", from: [shape], into: listShapeOf(shape) });
    }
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
  if (natural === listShapeOf(item).label) {
    return { code, message: `The join can give several of ${item.label}.`, fix };
  }
  if (stated.isOptional || yieldOf(launch, stated.shapes).isCertain) return undefined;
  return launch.quorum
    ? {
        code: "flow.quorum-return-not-optional",
        message: `The quorum can be reached without ${item.label}.`,
        fix,
      }
    : { code, message: `The join can go on without ${item.label}.`, fix };
}
