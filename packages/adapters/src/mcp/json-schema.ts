import { isObject } from "@agboss/core";

/** The keywords of JSON Schema that are read. A server may send anything, so `SchemaDocument` checks their types. */
export interface Schema {
  /** Absent when it takes every type. */
  readonly type: string | undefined;
  readonly values: readonly unknown[] | undefined;
  readonly properties: ReadonlyMap<string, unknown> | undefined;
  readonly required: readonly string[];
  /** All of its keywords, unchecked. */
  readonly raw: Readonly<Record<string, unknown>>;
}

type Raw = Schema["raw"];

const MAX_HOPS = 32;

/** A tool's input or output schema, with the definitions that it refers to. */
export class SchemaDocument {
  constructor(readonly root: unknown) {}

  /**
   * The schemas of one type each that a value may fit, through references, unions and lists of types. What cannot be
   * followed comes back as a schema without a type.
   */
  alternatives(schema: unknown, trail: readonly unknown[] = []): Schema[] {
    if (schema === false) return [];
    if (!isObject(schema) || trail.includes(schema) || trail.length > MAX_HOPS) return [simple({})];
    const follow = (next: unknown): Schema[] => this.alternatives(next, [...trail, schema]);
    const { $ref, anyOf, oneOf, allOf, type, nullable } = schema;
    if (typeof $ref === "string") return follow(this.target($ref));
    if (type === undefined && schema.properties === undefined) {
      const union = anyOf ?? oneOf;
      if (Array.isArray(union)) return union.flatMap(follow);
      if (Array.isArray(allOf) && allOf.length === 1) return follow(allOf[0]);
    }
    const values = valuesOf(schema);
    const implied = values ? [...new Set(values.map(typeOf))] : [schema.properties ? "object" : undefined];
    const types: unknown[] = type === undefined ? implied : [type].flat();
    return [...types, ...(nullable === true ? ["null"] : [])].map((one) =>
      simple(schema, typeof one === "string" ? one : undefined),
    );
  }

  private target(pointer: string): unknown {
    if (pointer !== "#" && !pointer.startsWith("#/")) return undefined;
    return pointer
      .split("/")
      .slice(1)
      .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))
      .reduce<unknown>(
        (at, key) => (typeof at === "object" && at ? Reflect.get(at, key) : undefined),
        this.root,
      );
  }
}

/** Whether other keywords add to an object's `properties`, which then do not list all that it takes. */
export function isComposed({ raw }: Schema): boolean {
  return ["allOf", "anyOf", "oneOf", "patternProperties", "if"].some((key) => key in raw);
}

function simple(raw: Raw, type?: string): Schema {
  const { properties, required } = raw;
  return {
    type,
    values: valuesOf(raw),
    properties: isObject(properties) ? new Map(Object.entries(properties)) : undefined,
    required: Array.isArray(required) ? required.filter((name) => typeof name === "string") : [],
    raw,
  };
}

function valuesOf(raw: Raw): unknown[] | undefined {
  if ("const" in raw) return [raw.const];
  return Array.isArray(raw.enum) ? raw.enum : undefined;
}

function typeOf(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}
