import type { AnyClass } from "../authoring/class.js";

/** Puts a fake, which is a class or a ready object, wherever a class or a contract is asked for. Tests make these. */
export class Replacement {
  constructor(
    readonly contract: AnyClass,
    readonly fake: AnyClass | object,
  ) {}
}

/** A class and those that it extends, nearest first. */
export function lineageOf(type: unknown): AnyClass[] {
  return typeof type === "function" && type !== Function.prototype
    ? [type as AnyClass, ...lineageOf(Object.getPrototypeOf(type))]
    : [];
}
