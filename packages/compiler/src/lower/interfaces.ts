import type { FlowGraph, InputField, NodePart, Shape, StepKind } from "@agboss/core";
import type { Components } from "../model/component.js";
import type { Notation } from "../model/flow.js";
import { FINISH_TEXT, sameShape, START_TEXT } from "../model/shapes.js";
import type { Given } from "./draft.js";

/** What a component reads and gives as a node. */
export interface NodeInterface {
  readonly kind: StepKind;
  readonly reads: readonly InputField[];
  /** One for each way out. */
  readonly exits: readonly { readonly label: string; readonly gives: Given[] }[];
  readonly passesTask?: boolean;
}

function exitsFor(shapes: readonly Shape[], isImplied = false): NodeInterface["exits"] {
  if (shapes.length === 0) return [{ label: "", gives: [] }];
  return shapes.map((shape) => ({ label: shape.label, gives: [{ shape, isImplied }] }));
}

/** A read of one whole value has an empty field name. */
function whole(shape: Shape): InputField {
  return { name: "", shapes: [shape] };
}

export function interfaceOf(
  part: Exclude<NodePart, { kind: "workflow" }>,
  notation: Notation,
): NodeInterface {
  switch (part.kind) {
    case "start": {
      const gives: Given[] = part.input.map(({ shape, field }) => ({ shape, field }));
      const text = part.input.find(({ isText }) => isText);
      if (text && !gives.some(({ shape }) => sameShape(shape, START_TEXT))) {
        gives.push({ shape: START_TEXT, field: text.field, isImplied: true });
      }
      return { kind: "start", reads: [], exits: [{ label: "", gives }] };
    }
    case "agent": {
      const isText = part.answers.length === 0;
      const reads = part.input ?? (isText && notation === "paths" ? [whole(START_TEXT)] : []);
      const outputs = isText ? [FINISH_TEXT] : part.answers.map(({ shape }) => shape);
      return { kind: "agent", reads, exits: exitsFor(outputs, isText) };
    }
    case "action":
      return { kind: "action", reads: part.input ?? [], exits: exitsFor(part.output) };
    case "router":
      return { kind: "router", reads: part.input ?? [], exits: [] };
    case "pause":
      return { kind: "pause", reads: [whole(part.input)], exits: exitsFor([part.output]) };
    case "quorumRouter":
      return { kind: "router", reads: [], exits: [] };
    case "finish": {
      const takesLatestText = notation === "transitions" && sameShape(part.output, FINISH_TEXT);
      return {
        kind: "finish",
        reads: part.input ?? (takesLatestText ? [] : [whole(part.output)]),
        exits: [],
      };
    }
  }
}

/** A nested workflow reads what its start takes, and gives what one of its finishes returns. */
export function nestedInterface(graph: FlowGraph, components: Components, notation: Notation): NodeInterface {
  const ids = graph.nodes.flatMap((node) => (node.kind === "launch" ? [] : [node.component]));
  const input = ids.flatMap((id) => components.ofKind(id, "start") ?? [])[0]?.part.input ?? [];
  const outputs = ids.flatMap((id) => components.ofKind(id, "finish")?.part.output ?? []);
  const distinct = [...new Map(outputs.map((shape) => [shape.label, shape])).values()];

  const isOnly = (wanted: Shape, shapes: readonly Shape[]): boolean =>
    shapes.length === 1 && shapes.every((shape) => sameShape(shape, wanted));
  const takesText =
    input[0]?.field === undefined &&
    isOnly(
      START_TEXT,
      input.map(({ shape }) => shape),
    );
  const passesTask = notation === "transitions" && takesText;
  return {
    kind: "workflow",
    reads: passesTask ? [] : input.map(({ field = "", shape }) => ({ name: field, shapes: [shape] })),
    exits: exitsFor(distinct, isOnly(FINISH_TEXT, distinct)),
    passesTask,
  };
}
