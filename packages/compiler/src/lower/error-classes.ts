import {
  type ComponentId,
  isBuiltIn,
  type OptionPath,
  STEPS_LIMIT_CLASS,
  VISITS_LIMIT_CLASSES,
} from "@agboss/core";
import { remembered } from "../model/remembered.js";
import { childrenOf, type ClassRef, type Value } from "../model/value.js";

const RESERVED = new Set(["Error", STEPS_LIMIT_CLASS, ...VISITS_LIMIT_CLASSES.flat()]);

interface ErrorClass {
  readonly ref: ClassRef;
  readonly path: OptionPath;
}

/** Each error class in a flow, and the way to it from the value that the flow is when the program runs. */
export const errorClassesIn: (value: Value) => readonly ErrorClass[] = remembered((value) => {
  if (value.kind === "class") {
    return value.ref.ancestors.includes("global#Error") ? [{ ref: value.ref, path: [] }] : [];
  }
  if (value.kind === "object") return [];
  return childrenOf(value).flatMap((child, index) =>
    errorClassesIn(child).map(({ ref, path }) => ({ ref, path: [index, ...path] })),
  );
});

/**
 * Journals record an error class by its name, which survives a moved file and a minifier. Only where two classes
 * of one project share a name does each go by its full id.
 */
export function errorNamer(flows: readonly Value[]): (error: ClassRef) => string {
  const idsByName = new Map<string, Set<ComponentId>>();
  for (const { ref } of flows.flatMap(errorClassesIn)) {
    idsByName.set(ref.name, (idsByName.get(ref.name) ?? new Set<ComponentId>()).add(ref.id));
  }
  return ({ id, name }) => {
    const keepsItsName = isBuiltIn(id) || id.startsWith("global#");
    return keepsItsName || (idsByName.get(name)?.size === 1 && !RESERVED.has(name)) ? name : id;
  };
}
