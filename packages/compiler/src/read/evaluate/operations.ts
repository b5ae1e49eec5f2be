import ts from "typescript";
import type { Span } from "../../model/span.js";
import type { Value } from "../../model/value.js";

type Primitive = string | number;

function primitiveOf(value: Value | undefined): Primitive | undefined {
  const inner = value?.kind === "literal" ? value.value : undefined;
  return typeof inner === "string" || typeof inner === "number" ? inner : undefined;
}

/** Joins strings and does arithmetic; anything else is not static. */
export function binary(operator: ts.SyntaxKind, leftValue: Value, rightValue: Value): Primitive | undefined {
  const left = primitiveOf(leftValue);
  const right = primitiveOf(rightValue);
  if (left === undefined || right === undefined) return undefined;
  if (typeof left === "string" || typeof right === "string") {
    return operator === ts.SyntaxKind.PlusToken ? `${left}${right}` : undefined;
  }
  switch (operator) {
    case ts.SyntaxKind.PlusToken:
      return left + right;
    case ts.SyntaxKind.MinusToken:
      return left - right;
    case ts.SyntaxKind.AsteriskToken:
      return left * right;
    case ts.SyntaxKind.SlashToken:
      return left / right;
    case ts.SyntaxKind.AsteriskAsteriskToken:
      return left ** right;
    default:
      return undefined;
  }
}

/** A constant such as `Number.MAX_SAFE_INTEGER` or `Math.PI`, which is the same in every engine. */
export function builtInNumber(owner: string, name: string): number | undefined {
  const holder = owner === "Number" ? Number : owner === "Math" ? Math : undefined;
  const value: unknown = holder && Reflect.get(holder, name);
  return typeof value === "number" ? value : undefined;
}

/** The few built-in methods that people use to write a constant: `lines.join("\n")`, `text.trim()`. */
export function pureMethod(
  receiver: Value,
  name: string,
  args: readonly Value[],
  span: Span,
): Value | undefined {
  if (receiver.kind === "literal" && typeof receiver.value === "string" && name === "trim") {
    return { kind: "literal", value: receiver.value.trim(), span };
  }
  if (receiver.kind === "array" && name === "join") {
    const parts = receiver.items.map(primitiveOf);
    const separator = args.length === 0 ? "," : primitiveOf(args[0]);
    if (separator === undefined || parts.includes(undefined)) return undefined;
    return { kind: "literal", value: parts.join(String(separator)), span };
  }
  if (receiver.kind === "class" && receiver.ref.id === "global#Object") {
    const [argument] = args;
    if (name === "freeze") return argument;
    if (name === "values" && argument?.kind === "unknown") return { ...argument, span };
    if (name === "values" && argument?.kind === "object") {
      return { kind: "array", items: [...argument.properties.values()].map(({ value }) => value), span };
    }
  }
  return undefined;
}
