import type { Shape } from "@agboss/core";
import { FINISH_TEXT, labelOf, sameShape } from "../../model/shapes.js";
import type { Span } from "../../model/span.js";
import { extentOf, isCall, type Value, type ValueOf } from "../../model/value.js";
import type { FlowBuilder } from "../builder.js";
import { classNameOf, type DraftStep, type Given } from "../draft.js";

/** One `.returns(…)`. */
export interface Stated {
  readonly shapes: readonly Shape[];
  readonly isOptional: boolean;
  readonly about: readonly Shape[] | undefined;
  readonly span: Span;
}

export function readAbout(flow: FlowBuilder, value: Value | undefined, at: Span): Shape[] | undefined {
  const about = flow.expect.options(value, at, { subject: "This call", known: ["about"] }).get("about");
  const listed = about?.kind === "array" ? about.items : about && [about];
  return listed?.flatMap((one) => flow.shapes.single(one, "`about`") ?? []);
}

/** Returns `undefined` if one of the calls cannot be read. */
export function readReturns(flow: FlowBuilder, calls: readonly ValueOf<"call">[]): Stated[] | undefined {
  const stated = calls.map(({ args: [value, options], span }) => {
    if (!value) return flow.expect.report("flow.returns-mismatch", span, "`.returns` needs a DTO.");
    const isOptional = isCall(value, "optional");
    const shapes = flow.shapes.alternatives(
      isOptional ? (value.args[0] ?? value) : value,
      "What `.returns` states",
    );
    return shapes && { shapes, isOptional, about: readAbout(flow, options, span), span: extentOf(value) };
  });
  return stated.every((one) => one !== undefined) ? stated : undefined;
}

/** What a node's declaration says it gives, as one list of alternatives for each value. */
function declaredBy(node: DraftStep): Given[][] {
  const gives = node.exits.flatMap((exit) => exit.gives);
  return node.kind === "start" ? gives.map((given) => [given]) : gives.length > 0 ? [gives] : [];
}

function textOf(values: readonly (readonly Given[])[]): string {
  return values.map((value) => `.returns(${labelOf(value.map(({ shape }) => shape))})`).join("");
}

/**
 * Holds a path's `.returns` against the node before it. `next` is the call that follows, if the path goes on.
 * After a mismatch the node counts as giving what the path states too, so that no later input echoes it.
 */
export function checkReturns(
  flow: FlowBuilder,
  node: DraftStep,
  stated: readonly Stated[],
  next: Span | undefined,
): void {
  if (node.isBroken) return;
  const name = classNameOf(node);
  const declared = declaredBy(node);
  const required = declared.filter((value) => !value.some(({ isImplied }) => isImplied));
  const open = new Set(declared);
  const wrong = stated.filter(({ shapes, isOptional, about }) => {
    const match = [...open].find(
      (value) =>
        value.length === shapes.length &&
        value.every((given) => shapes.some((one) => sameShape(one, given.shape))),
    );
    if (!match || isOptional) return true;
    open.delete(match);
    if (about) for (const given of match) given.about = about;
    return false;
  });
  const unstated = required.filter((value) => open.has(value));
  if (wrong.length === 0 && unstated.length === 0) return;

  const fix = required.length > 0 ? `Write ${textOf(required)}.` : "Remove `.returns(…)`.";
  const gives = required.map((value) => labelOf(value.map(({ shape }) => shape))).join(" and ");
  for (const { shapes, isOptional, span } of wrong) {
    const label = isOptional ? `optional(${labelOf(shapes)})` : labelOf(shapes);
    const truth = required.length > 0 ? `gives ${gives}` : "has no `output`";
    flow.report("flow.returns-mismatch", span, `The path states ${label}, but ${name} ${truth}.`, { fix });
    for (const exit of node.exits) exit.gives.push(...shapes.map((shape) => ({ shape, isImplied: true })));
  }
  if (next && wrong.length === 0) {
    const text = textOf(unstated);
    flow.report("flow.returns-mismatch", next, `${name} gives ${gives}, which the path does not state.`, {
      fix: `Add ${text} before this call.`,
      edit: {
        title: `Add ${text}`,
        span: { ...next, end: next.start },
        text: `${text.slice(1)}.`,
        uses: unstated.flat().map(({ shape }) => shape.dto),
      },
    });
  }
}

/** A text agent's answer is dropped by a finish that neither returns nor reads text. */
export function checkTextTarget(flow: FlowBuilder, from: DraftStep, to: DraftStep, span: Span): void {
  const { part } = from.component;
  const finish = to.component.part;
  if (
    part.kind !== "agent" ||
    part.answers.length > 0 ||
    finish.kind !== "finish" ||
    from.isBroken ||
    to.isBroken
  ) {
    return;
  }
  if (to.reads.some(({ shapes }) => shapes.some((shape) => sameShape(shape, FINISH_TEXT)))) return;
  flow.report(
    "flow.text-agent-target",
    span,
    `${part.className} answers text, which ${finish.className} does not take.`,
  );
  const wanted = to.reads.flatMap(({ shapes }) => shapes);
  for (const exit of from.exits) exit.gives.push(...wanted.map((shape) => ({ shape, isImplied: true })));
}
