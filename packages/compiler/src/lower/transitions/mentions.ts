import { readPlace } from "../../model/places.js";
import type { Span } from "../../model/span.js";
import type { Value } from "../../model/value.js";
import type { FlowBuilder } from "../builder.js";
import type { Call } from "../calls.js";
import { classNameOf, type DraftStep } from "../draft.js";

/** A node, and where a transition names it. */
export interface Mention {
  readonly node: DraftStep;
  readonly span: Span;
}

export function mention(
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
