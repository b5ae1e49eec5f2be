import { membersOf, type Part, type PartOfKind } from "@agboss/core";
import type { Request } from "../generator.js";
import type { Export } from "../source/imports.js";
import type { Workflow } from "../survey.js";

/** The part of a class that `--force` writes again, if the workflow has it already. It then keeps its place. */
export function inUse<Kind extends Part["kind"]>(
  kind: Kind,
  declared: Export,
  workflow: Workflow,
  { name, plan, survey }: Request,
): PartOfKind<Kind> | undefined {
  const part = survey.declared(declared)?.part;
  if (part?.kind !== kind || !membersOf(workflow.component.part).includes(part.id)) return undefined;
  plan.notes.push(`${name.full} keeps its place in ${workflow.name}.`);
  return part as PartOfKind<Kind>;
}
