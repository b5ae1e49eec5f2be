import type { ComponentId, DtoField, DtoPart, FieldType } from "@agboss/core";
import type { ReadField } from "./field.js";

/** Reports one field of each cycle of DTOs that no finite value could satisfy. */
export function checkNestingEnds(parts: readonly DtoPart[], fields: readonly ReadField[]): void {
  const reported = new Set<DtoField>();
  let endless = endlessFields(parts, reported);
  for (const { field, written, expect } of fields) {
    if (!leadsToItself(field, endless)) continue;
    expect.report(
      "dto.endless-nesting",
      written.applied.span,
      `\`${field.name}\` is required and leads back to its own DTO, so no value could ever end.`,
    );
    reported.add(field);
    endless = endlessFields(parts, reported);
  }
}

/** The DTOs that have no finite value, each with the fields that are to blame. */
function endlessFields(
  parts: readonly DtoPart[],
  ignored: ReadonlySet<DtoField>,
): Map<ComponentId, readonly DtoField[]> {
  const endless = new Map(parts.map(({ id, fields }) => [id, fields]));
  const isEndless = (field: DtoField): boolean => {
    const needed = neededBy(field);
    return !ignored.has(field) && needed.length > 0 && needed.every((id) => endless.has(id));
  };
  for (let before = Infinity; endless.size < before;) {
    before = endless.size;
    for (const [id, fields] of endless) {
      const left = fields.filter(isEndless);
      if (left.length === 0) endless.delete(id);
      else endless.set(id, left);
    }
  }
  return endless;
}

function leadsToItself(start: DtoField, endless: ReadonlyMap<ComponentId, readonly DtoField[]>): boolean {
  const next = (field: DtoField): DtoField[] => neededBy(field).flatMap((id) => endless.get(id) ?? []);
  const reached = new Set(next(start));
  for (const field of reached) for (const one of next(field)) reached.add(one);
  return reached.has(start);
}

/** The DTOs of which every value of the field holds at least one. */
function neededBy(field: DtoField): readonly ComponentId[] {
  if (field.optional || field.nullable || field.default !== undefined) return [];
  let type: FieldType = field.type;
  while (type.kind === "list" && type.minItems) type = type.of;
  return type.kind === "nested" ? [type.dto] : type.kind === "oneOfDto" ? type.dtos : [];
}
