import type { ComponentId, Json } from "@agboss/core";
import { remembered } from "./remembered.js";
import type { Span } from "./span.js";

export interface ClassRef {
  readonly id: ComponentId;
  readonly name: string;
  /** The classes it extends, nearest first. */
  readonly ancestors: readonly ComponentId[];
}

export interface Property {
  readonly key: Span;
  readonly value: Value;
}

/** What the evaluator makes of an expression. Plain data: nothing after reading needs TypeScript. */
export type Value = { readonly span: Span } & (
  | { readonly kind: "literal"; readonly value: string | number | boolean | null | undefined }
  | { readonly kind: "regexp"; readonly source: string; readonly flags: string }
  | { readonly kind: "array"; readonly items: readonly Value[] }
  | { readonly kind: "object"; readonly properties: ReadonlyMap<string, Property> }
  | { readonly kind: "class"; readonly ref: ClassRef }
  | { readonly kind: "token"; readonly id: ComponentId; readonly name: string }
  /** A function or constant that agboss exports, not called. */
  | { readonly kind: "api"; readonly name: string }
  /** A call of an agboss function, or of a method on what one returned. `span` covers the name alone. */
  | {
      readonly kind: "call";
      readonly name: string;
      readonly args: readonly Value[];
      readonly receiver?: Value;
      readonly whole: Span;
    }
  | {
      readonly kind: "unknown";
      /** Completes "It cannot be read at build time: …". */
      readonly reason: string;
      /** Where the evaluator gave up, which may be in another file. */
      readonly cause: Span;
      /** The name does not resolve, which TypeScript reports too. */
      readonly unresolved?: true;
    }
);

export type ValueOf<Kind extends Value["kind"]> = Extract<Value, { readonly kind: Kind }>;

export function isCall<Name extends string>(
  value: Value | undefined,
  name: Name,
): value is ValueOf<"call"> & { readonly name: Name } {
  return value?.kind === "call" && value.name === name && !value.receiver;
}

/** The span to underline for a value as a whole. */
export function extentOf(value: Value): Span {
  return value.kind === "call" ? value.whole : value.span;
}

/** The calls of `a().b().c()`, first to last. */
export function chainOf(last: ValueOf<"call">): ValueOf<"call">[] {
  const calls: ValueOf<"call">[] = [];
  for (let at: Value | undefined = last; at?.kind === "call"; at = at.receiver) calls.push(at);
  return calls.reverse();
}

/** The first part of a value that the evaluator could not know. */
export function firstUnknown(value: Value): ValueOf<"unknown"> | undefined {
  if (value.kind === "unknown") return value;
  for (const child of childrenOf(value)) {
    const found = firstUnknown(child);
    if (found) return found;
  }
  return undefined;
}

const argumentsOf = remembered((last: ValueOf<"call">) => chainOf(last).flatMap((call) => call.args));

export function childrenOf(value: Value): readonly Value[] {
  switch (value.kind) {
    case "array":
      return value.items;
    case "object":
      return [...value.properties.values()].map((property) => property.value);
    case "call":
      return argumentsOf(value);
    default:
      return [];
  }
}

/** The value as JSON, if it is nothing but literals, arrays and objects. */
export function toJson(value: Value): Json | undefined {
  if (value.kind === "literal") return value.value;
  if (value.kind !== "array" && value.kind !== "object") return undefined;
  const children = childrenOf(value).map(toJson);
  if (!children.every((child) => child !== undefined)) return undefined;
  if (value.kind === "array") return children;
  return Object.fromEntries([...value.properties.keys()].map((key, index) => [key, children[index] ?? null]));
}

/** A few words for a message: "found …". */
export function describe(value: Value): string {
  switch (value.kind) {
    case "literal":
      return typeof value.value === "string" ? JSON.stringify(value.value) : String(value.value);
    case "class":
      return `the class ${value.ref.name}`;
    case "token":
      return `the token ${value.name}`;
    case "api":
      return `\`${value.name}\` itself, not a call of it`;
    case "call":
      return `${value.name}(…)`;
    case "array":
      return "a list";
    case "object":
      return "an object";
    case "regexp":
      return "a regular expression";
    case "unknown":
      return "a value that is not static";
  }
}
