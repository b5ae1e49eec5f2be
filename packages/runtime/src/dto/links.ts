import type { AnyClass } from "../authoring/class.js";
import type { FieldDecorator } from "./field-types.js";

/** A decorator that does nothing, and whose `links` are the DTO classes in `named`. */
export function linking<Narrow, Wide, Optional extends boolean, Nullable extends boolean>(
  named?: unknown,
): FieldDecorator<Narrow, Wide, Optional, Nullable> {
  const decorator: unknown = Object.defineProperty(() => undefined, "links", { get: () => classesIn(named) });
  return decorator as FieldDecorator<Narrow, Wide, Optional, Nullable>;
}

function classesIn(named: unknown): readonly AnyClass[] {
  if (Array.isArray(named)) return named.flatMap(classesIn);
  if (typeof named !== "function") return [];
  // Of all functions, only a class has a `prototype` that cannot be replaced.
  if (Object.getOwnPropertyDescriptor(named, "prototype")?.writable === false) return [named as AnyClass];
  if ("links" in named) return named.links as readonly AnyClass[];
  // `() => Dto`, or a bare decorator such as `Text`.
  return classesIn((named as () => unknown)());
}
