import type { Span } from "../../model/span.js";
import type { Value } from "../../model/value.js";

export function unknown(span: Span, reason: string, cause = span): Extract<Value, { kind: "unknown" }> {
  return { kind: "unknown", span, reason, cause };
}

/** Keeps the deeper reason, if the part has one. */
export function asUnknown(part: Value, span: Span, reason: string): Value {
  return part.kind === "unknown" ? { ...part, span } : unknown(span, reason);
}

export function member(owner: Value, name: string, span: Span): Value {
  if (owner.kind === "object") {
    return owner.properties.get(name)?.value ?? { kind: "literal", value: undefined, span };
  }
  if (owner.kind === "array" && name === "length") {
    return { kind: "literal", value: owner.items.length, span };
  }
  const item = owner.kind === "array" ? owner.items[Number(name)] : undefined;
  return item ?? asUnknown(owner, span, `\`${name}\` is not a constant`);
}
