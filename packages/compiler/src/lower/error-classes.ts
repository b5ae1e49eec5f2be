import {
  type ComponentId,
  isBuiltIn,
  type OptionPath,
  STEPS_LIMIT_CLASS,
  VISITS_LIMIT_CLASSES,
} from "@agboss/core";
import { childrenOf, type ClassRef, type Value } from "../model/value.js";

const RESERVED = new Set(["Error", STEPS_LIMIT_CLASS, ...VISITS_LIMIT_CLASSES.flat()]);

/** Each error class in a flow, and the way to it in the value that the flow is when the program runs. */
export function errorClassesIn(value: Value, path: OptionPath): { ref: ClassRef; path: OptionPath }[] {
  if (value.kind === "class") {
    return value.ref.ancestors.includes("global#Error") ? [{ ref: value.ref, path }] : [];
  }
  if (value.kind === "object") return [];
  return childrenOf(value).flatMap((child, index) => errorClassesIn(child, [...path, index]));
}

/**
 * Journals record an error class by its name, which survives a moved file and a minifier. Only where two classes
 * of one project share a name does each go by its full id.
 */
export function errorNamer(flows: readonly Value[]): (error: ClassRef) => string {
  const idsByName = new Map<string, Set<ComponentId>>();
  for (const { ref } of flows.flatMap((flow) => errorClassesIn(flow, []))) {
    idsByName.set(ref.name, (idsByName.get(ref.name) ?? new Set<ComponentId>()).add(ref.id));
  }
  return ({ id, name }) => {
    const keepsItsName = isBuiltIn(id) || id.startsWith("global#");
    return keepsItsName || (idsByName.get(name)?.size === 1 && !RESERVED.has(name)) ? name : id;
  };
}
