import type { Expect } from "./expect.js";
import type { Span } from "./span.js";
import { type ClassRef, extentOf, isCall, type Value } from "./value.js";

export const NODE_NAME = /^[\p{L}\p{N}_-]{1,100}$/u;

/** A class where a flow or a route names it: plainly, or by `node(Class, name)`. */
export interface Place {
  readonly ref: ClassRef;
  readonly name: string | undefined;
  readonly span: Span;
}

export function readPlace(value: Value, what: string, expect: Expect): Place | undefined {
  const [target, nameValue] = isCall(value, "node") ? value.args : [value];
  const ref = expect.class(target ?? value, what, "graph.not-a-node")?.ref;
  const span = extentOf(value);
  if (!ref) return undefined;
  if (target === value) return { ref, name: undefined, span };

  const name = expect.text(nameValue ?? value, "The second argument of node");
  if (name === undefined) return undefined;
  if (NODE_NAME.test(name)) return { ref, name, span };
  expect.report("name.invalid", nameValue?.span ?? span, `${JSON.stringify(name)} cannot be a node's name.`);
  return undefined;
}

/** A place, or `optional(…)` around one. */
export function readBranch(
  value: Value,
  what: string,
  expect: Expect,
): (Place & { optional: boolean }) | undefined {
  const optional = isCall(value, "optional");
  const place = readPlace(optional ? (value.args[0] ?? value) : value, what, expect);
  return place && { ...place, optional };
}
