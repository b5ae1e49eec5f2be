import { Declared, partOf, type Place } from "@agboss/runtime";
import { misuse, shown } from "./misuse.js";

/** A component's class, a `node(Class, name)`, or the name itself. */
export type Named = Place | string;

export function nameOf(place: unknown): string {
  if (typeof place === "string") return place;
  if (place instanceof Declared && place.name === "node") return String(place.args[1]);
  const part = partOf(place);
  if (part && "name" in part) return part.name;
  throw misuse(`Expected a compiled component, a node(…) or a name, but got ${shown(place)}.`);
}
