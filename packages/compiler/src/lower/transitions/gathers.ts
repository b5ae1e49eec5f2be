import { FINISH_TEXT, itemShapeOf, listShapeOf, sameShape, STEP_FAILURE } from "../../model/shapes.js";
import type { DraftLaunch } from "../draft.js";
import { shapesOf, skipsFailures, yieldOf } from "../yields.js";

/** Transitions state no data, so a join gives whatever its branches do: one value, or a list if several can. */
export function addGathers(launch: DraftLaunch): void {
  const given = launch.branches.flatMap((branch) => shapesOf(branch, launch));
  for (const item of new Map(given.map((shape) => [shape.dto, itemShapeOf(shape)])).values()) {
    const list = listShapeOf(item);
    if (sameShape(item, STEP_FAILURE)) continue;
    const { isCertain, most } = yieldOf(launch, [item]);
    if (most === 1 || sameShape(item, FINISH_TEXT)) {
      launch.gathers.push({ mode: isCertain ? "one" : "ifWritten", from: [item], into: item });
    }
    const givesList = given.some((shape) => sameShape(shape, list));
    if (most > 1 || givesList) {
      launch.gathers.push({ mode: "list", from: most > 1 ? [item, list] : [list], into: list });
    }
  }
  if (skipsFailures(launch)) {
    launch.gathers.push({ mode: "failures", from: [], into: listShapeOf(STEP_FAILURE) });
  }
}
