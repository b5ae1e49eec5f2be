import { type ComponentId, known } from "@agboss/core";
import type { Related } from "../../diagnostics/finding.js";
import { listed } from "../../diagnostics/wording.js";
import type { Span } from "../../model/span.js";
import { stepsWithin, type UndoableNode } from "../../model/steps.js";
import { type FlowContext, mentionOf, titleOf } from "../graph.js";
import { describePath, pathOf } from "../hops.js";
import type { Mark } from "./trails.js";

/** A step that is open at the finish of a side path. */
export interface LeftOpen {
  readonly step: UndoableNode;
  readonly path: readonly Mark[];
  /** Its undo can be owed more than once there. */
  readonly isCrowded: boolean;
}

/** One error for a handler, however many steps its side path leaves open. */
export function reportLeftOpen(context: FlowContext, handler: Span, cases: readonly LeftOpen[]): void {
  const openedAt = ({ path }: LeftOpen): number => path.findIndex(({ ledger }) => ledger.debts.length > 0);
  const newestFirst = cases.toSorted((a, b) => openedAt(b) - openedAt(a));
  const first = known(newestFirst[0], "an open step");
  const names = newestFirst.map(({ step }) => nameOf(context, step.component));
  const obstacles = newestFirst.map((one) => obstacleOf(context, one));
  const undos = newestFirst.map(({ step }) => nameOf(context, step.undo.node.component));
  const stuck = names.filter((_name, at) => obstacles[at]);
  const fix =
    stuck.length > 0
      ? `The flow cannot undo ${listed(stuck)} itself: ${[...new Set(obstacles.filter(Boolean))].join("; ")}. Add \`committedBy\`, or remove the handler and let the runner undo.`
      : `Run ${[...new Set(undos)].join(", then ")} on the side path, or remove the handler and let the runner undo.`;
  const which = names.length > 1 ? `${names[0] ?? ""} is open on this path` : "It is open on this path";
  context.report(
    "flow.uncompensated-action",
    handler,
    `This side path finishes without undoing ${listed(names)}. ${which}: ${describePath(context, first.path)}.`,
    {
      fix,
      related: newestFirst.map(({ step }) => placeOf(context, step)),
      path: pathOf(context, first.path),
    },
  );
}

export function reportOutOfOrder(
  context: FlowContext,
  steps: readonly [older: UndoableNode, newer: UndoableNode],
  path: readonly Mark[],
): void {
  const [older = "", newer = ""] = steps.map(({ component }) => nameOf(context, component));
  const [early = "", late = ""] = steps.map(({ undo }) => nameOf(context, undo.node.component));
  const closing = path.findIndex(({ ledger }) => ledger.debts[0] === "undone");
  const { to, span } = known(path[closing - 1], "the hop to an undo");
  const node = context.topology.node(to);
  const branch =
    node.kind === "launch"
      ? node.branches.findIndex((one) => one.to === indexOf(context, steps[0].undo.node.component))
      : -1;
  context.report(
    "flow.compensation-out-of-order",
    context.flow.spans[to]?.branches[branch] ?? span,
    `${early} ${branch === -1 ? "undoes" : "can undo"} ${older} while the later ${newer} is still open, on this path: ${describePath(context, path)}.`,
    {
      fix: `Run ${late} before ${early}.`,
      related: steps.map((step) => placeOf(context, step)),
      path: pathOf(context, path),
    },
  );
}

/** Why a visit of its undo on the side path would not do. */
function obstacleOf(context: FlowContext, { step, isCrowded }: LeftOpen): string | undefined {
  const { flow, topology } = context;
  const name = nameOf(context, step.component);
  const index = indexOf(context, step.component);
  if (index === -1) return `${name} runs inside ${titleOf(context, nestingOf(context, step))}`;
  if (!isCrowded) return undefined;
  const isPerItem = flow.graph.nodes.some(
    (node) => node.kind === "launch" && node.items && topology.region(node).has(index),
  );
  return isPerItem
    ? `${name} runs once for each item`
    : `${nameOf(context, step.undo.node.component)} can be owed more than once, and a visit undoes one step`;
}

function placeOf(context: FlowContext, step: UndoableNode): Related {
  const index = indexOf(context, step.component);
  const [name = "", undo = ""] = [step, step.undo.node].map(({ component }) => nameOf(context, component));
  return {
    span: mentionOf(context, index === -1 ? nestingOf(context, step) : index),
    message: `${name}, which ${undo} undoes, runs ${index === -1 ? "inside this workflow" : "here"}.`,
  };
}

function indexOf({ flow }: FlowContext, id: ComponentId): number {
  return flow.graph.nodes.findIndex((node) => node.kind !== "launch" && node.component === id);
}

function nestingOf({ flow, components }: FlowContext, step: UndoableNode): number {
  return flow.graph.nodes.findIndex((node) => stepsWithin([node], components).includes(step));
}

function nameOf({ components }: FlowContext, id: ComponentId): string {
  return components.get(id)?.part.className ?? id;
}
