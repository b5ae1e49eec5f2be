// A path through a flow, as messages show it.
import { known } from "@agboss/core";
import type { FlowPath } from "../diagnostics/diagnostic.js";
import type { Related } from "../diagnostics/finding.js";
import type { Move } from "./data/moves.js";
import { type FlowContext, pathThrough, titleOf } from "./graph.js";

/** A longer path is shown by its two ends. */
const HOPS_AT_EACH_END = 6;

export type Hop = Omit<Move, "puts">;

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function shortened<Item>(items: readonly Item[], gap: (count: number) => Item[]): readonly Item[] {
  const hidden = items.length - 2 * HOPS_AT_EACH_END;
  return hidden <= 1
    ? items
    : [...items.slice(0, HOPS_AT_EACH_END), ...gap(hidden), ...items.slice(-HOPS_AT_EACH_END)];
}

export function describePath(context: FlowContext, path: readonly Hop[]): string {
  const hops = path.map(({ to, kind, label }) => {
    const title = titleOf(context, to);
    return kind === "failure" || kind === "refusal" ? `(on ${label}) ${title}` : title;
  });
  const first = titleOf(context, known(path[0], "a path's first move").from);
  return [first, ...shortened(hops, (count) => [`… ${count} more …`])].join(" → ");
}

export function hopsOf(context: FlowContext, path: readonly Hop[]): readonly Related[] {
  const hops = path.map(({ from, to, kind, label, span }) => {
    const source = titleOf(context, from);
    const isCase = label !== "" && context.topology.node(from).kind !== "router";
    const how = {
      exit: isCase ? `gives ${label} and leads to` : "leads to",
      branch: "starts",
      failure: `fails with ${label} and leads to`,
      refusal: "is past its visit limit and leads to",
    }[kind];
    return { span, message: `${capitalised(source)} ${how} ${titleOf(context, to)}.` };
  });
  return shortened(hops, () => []);
}

export function pathOf(context: FlowContext, hops: readonly Hop[] = []): FlowPath | undefined {
  return hops[0] && pathThrough(context, [hops[0].from, ...hops.map(({ to }) => to)]);
}
