import type { ActionPart, ComponentId, Part } from "@agboss/core";
import type { ClassReader } from "./class-reader.js";

export const UNDO_OPTIONS = ["compensate", "committedBy"];

/** Reads what undoes a step, and what commits it. Whether the two fit a flow is checked with that flow. */
export function readUndo(
  reader: ClassReader,
  keys: readonly string[],
): Pick<ActionPart, "undo" | "committedBy"> {
  const { options, structure } = reader;
  const [key, second] = keys.filter((one) => options.get(one));
  if (key === undefined) {
    if (!options.hasUnknownKey) options.forbid("committedBy", "without `compensate`");
    return {};
  }
  if (second !== undefined) {
    structure.report(
      "undo.invalid",
      options.keySpan(second),
      `\`${second}\` is another name for \`${key}\`, and a step has one undo.`,
      { fix: "Keep one of the two. To undo in several steps, name a workflow." },
    );
  }
  const undo = readTarget(reader, key, "undo", ["action", "workflow"], "an action or a workflow");
  const committedBy = readTarget(reader, "committedBy", "committedBy", ["action"], "an action");
  return undo === undefined ? {} : { undo, ...(committedBy !== undefined && { committedBy }) };
}

function readTarget(
  { options, structure, context, spans, id }: ClassReader,
  key: string,
  piece: "undo" | "committedBy",
  kinds: readonly Part["kind"][],
  expected: string,
): ComponentId | undefined {
  const value = options.get(key);
  const ref = value && structure.class(value, `\`${key}\``)?.ref;
  if (!ref) return undefined;
  if (ref.id === id) {
    const [code, verb] =
      piece === "undo" ? (["undo.invalid", "undo"] as const) : (["undo.never-committed", "commit"] as const);
    return structure.report(code, value.span, `${ref.name} cannot ${verb} itself.`, {
      fix: `Name another class, or remove \`${key}\`.`,
    });
  }
  const kind = context.acquaintance(ref)?.kind;
  if (!kind || !kinds.includes(kind)) {
    return structure.report(
      "component.wrong-kind",
      value.span,
      `\`${key}\` names ${ref.name}, which is not ${expected}.`,
      { fix: `Name ${expected}.` },
    );
  }
  spans.set(piece, value.span);
  return ref.id;
}
