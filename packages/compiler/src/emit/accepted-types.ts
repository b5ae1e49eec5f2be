import { type ComponentId, type DtoField, dtosIn, type FieldType } from "@agboss/core";
import { closure } from "../model/digraph.js";
import type { ProgramModel } from "../model/program.js";
import { quoted, union } from "./type-text.js";

/** A DTO as a caller may write it: a field that has a default can be left out. */
export function acceptedTypeOf(
  id: ComponentId,
  model: ProgramModel,
  classOf: (id: ComponentId) => string,
  outer: readonly ComponentId[] = [],
): string {
  const type = classOf(id);
  const fieldsOf = (one: ComponentId): readonly DtoField[] =>
    model.components.ofKind(one, "dto")?.part.fields ?? [];
  const hasDefaults = (ids: readonly ComponentId[]): boolean =>
    [...closure(ids, (one) => fieldsOf(one).flatMap((field) => dtosIn(field.type)))].some((one) =>
      fieldsOf(one).some((field) => field.default !== undefined),
    );
  const loosened = fieldsOf(id).filter(
    (field) => field.default !== undefined || hasDefaults(dtosIn(field.type)),
  );
  if (loosened.length === 0 || outer.includes(id) || outer.length > 4 || type === "unknown") return type;

  const inner = (fieldType: FieldType): string => {
    if (fieldType.kind === "list") return `readonly (${inner(fieldType.of)})[]`;
    if (fieldType.kind === "record") return `Readonly<Record<string, ${inner(fieldType.of)}>>`;
    return union(dtosIn(fieldType).map((one) => acceptedTypeOf(one, model, classOf, [...outer, id])));
  };
  const members = loosened.map(({ name, type: fieldType, optional, nullable, default: fallback }) => {
    const own = hasDefaults(dtosIn(fieldType))
      ? `${inner(fieldType)}${nullable ? " | null" : ""}`
      : `${type}[${quoted(name)}]`;
    return `${quoted(name)}${optional || fallback !== undefined ? "?" : ""}: ${own}; `;
  });
  return `(Omit<${type}, ${union(loosened.map(({ name }) => quoted(name)))}> & { ${members.join("")}})`;
}
