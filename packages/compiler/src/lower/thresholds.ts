import type { QuorumGroup } from "@agboss/core";
import type { Value } from "../model/value.js";
import type { FlowBuilder } from "./builder.js";

/** Reads a quorum's `min` and `max`, and holds them against the number of branches that can answer. */
export function readThresholds(
  flow: FlowBuilder,
  minValue: Value | undefined,
  maxValue: Value | undefined,
  branches: number,
): QuorumGroup | undefined {
  const min = minValue && flow.edges.integer(minValue, "`min`", 1);
  const max = maxValue ? flow.edges.integer(maxValue, "`max`", 1) : min;
  if (!minValue || min === undefined || max === undefined) return undefined;
  if (min > branches) {
    return flow.edges.report(
      "flow.quorum-impossible",
      minValue.span,
      `The quorum needs ${min} answers, but at most ${branches} can come.`,
    );
  }
  if (maxValue && max < min) {
    return flow.edges.report(
      "flow.quorum-impossible",
      maxValue.span,
      `\`max\` is ${max}, which is below \`min\`, ${min}.`,
    );
  }
  return { priority: 1, min, max };
}
