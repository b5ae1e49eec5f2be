import { type ComponentId, type Feature, featuresNeededBy, type Part } from "@agboss/core";
import type { Components } from "../model/component.js";
import { closure } from "../model/digraph.js";
import { referencesOf } from "../model/references.js";

/**
 * The features of the runtime that a class imports: its own and, for a module, those of all that it reaches. A
 * library's classes may have been built before there was such a feature.
 */
export function featuresOf(part: Part, components: Components): Feature[] {
  if (part.kind !== "workflow" && part.kind !== "application") return featuresNeededBy([part]);
  const next = (id: ComponentId): ComponentId[] => {
    const one = components.get(id)?.part;
    return one ? [...referencesOf(one), ...("deps" in one ? one.deps.map((dep) => dep.id) : [])] : [];
  };
  return featuresNeededBy([...closure([part.id], next)].flatMap((id) => components.get(id)?.part ?? []));
}
