import { closest, type ComponentId, type DtoPart, type FieldType, type McpToolPart } from "@agboss/core";
import { isComposed, type Schema, SchemaDocument } from "./json-schema.js";
import type { ListedTool } from "./session.js";

type PartOf = (id: ComponentId) => DtoPart;

const MAX_NAMED = 30;

/** All that keeps the declared tools from being called, one sentence each. Limits and formats are left to the server. */
export function mismatchesOf(
  declared: readonly McpToolPart[],
  listed: readonly ListedTool[],
  partOf: PartOf,
): string[] {
  const names = listed.map(({ name }) => name);
  return declared.flatMap(({ name, input }) => {
    const tool = listed.find((one) => one.name === name);
    if (!tool) return [`${name}: the server has no such tool. ${advice(name, names)}`];
    if (tool.execution?.taskSupport === "required") {
      return [`${name}: the server runs it only as a task, which is not supported.`];
    }
    const comparison = new Comparison(new SchemaDocument(tool.inputSchema), partOf);
    return comparison
      .faults({ kind: "nested", dto: input }, tool.inputSchema, "")
      .map((one) => `${name}: ${one}`);
  });
}

function advice(name: string, names: readonly string[]): string {
  const meant = closest(name, names);
  if (meant) return `Did you mean ${meant}?`;
  return `It has ${names.slice(0, MAX_NAMED).join(", ") || "none"}${names.length > MAX_NAMED ? " and more" : ""}.`;
}

/** Finds where a DTO allows a value that a schema refuses. */
class Comparison {
  /** Both may contain themselves. A pair that is being compared is taken to fit. */
  private readonly open: (readonly [ComponentId, object])[] = [];

  constructor(
    private readonly document: SchemaDocument,
    private readonly partOf: PartOf,
  ) {}

  faults(type: FieldType, schema: unknown, path: string): string[] {
    const alternatives = this.document.alternatives(schema);
    if (alternatives.some((one) => one.type === undefined)) return [];
    if (type.kind === "oneOfDto") {
      return type.dtos.flatMap((dto) => this.faults({ kind: "nested", dto }, schema, path));
    }
    if (type.kind === "oneOf") {
      const refused = type.values.filter((value) => !alternatives.some((one) => takes(one, value)));
      const shown = refused.map((value) => JSON.stringify(value)).join(" or ");
      return refused.length > 0 ? [`\`${path}\` can be ${shown}, which the server does not take.`] : [];
    }
    const own = jsonTypeOf(type);
    const [best] = alternatives
      .filter((one) => covers(one, own))
      .map((one) => this.faultsInside(type, one, path))
      .sort((a, b) => a.length - b.length);
    const theirs = [...new Set(alternatives.map((one) => one.type))].join(" or ") || "nothing";
    return best ?? [`\`${path}\` has the type ${own}, and the server takes ${theirs}.`];
  }

  private faultsInside(type: FieldType, schema: Schema, path: string): string[] {
    if (type.kind === "list") return this.faults(type.of, schema.raw.items, `${path}[]`);
    if (type.kind === "record" && !schema.properties?.size) {
      return this.faults(type.of, schema.raw.additionalProperties, `${path}.*`);
    }
    if (type.kind !== "nested" || this.open.some(([id, raw]) => id === type.dto && raw === schema.raw)) {
      return [];
    }
    this.open.push([type.dto, schema.raw]);
    const faults = this.faultsOfObject(this.partOf(type.dto), schema, path && `${path}.`);
    this.open.pop();
    return faults;
  }

  private faultsOfObject({ className, fields }: DtoPart, schema: Schema, prefix: string): string[] {
    const { properties, required, raw } = schema;
    // A server that lists its properties mostly drops any other in silence, whatever its schema allows.
    const others = isComposed(schema) || (raw.additionalProperties ?? !properties);
    const lacking = required.flatMap((name) => {
      const field = fields.find((one) => one.name === name);
      if (field && (!field.optional || field.default !== undefined)) return [];
      return [
        `the server requires \`${prefix}${name}\`, which ${field ? `is optional in ${className}` : `${className} lacks`}.`,
      ];
    });
    const clashing = fields.flatMap(({ name, type, nullable }) => {
      const path = prefix + name;
      const property = properties?.get(name) ?? others;
      if (property === false) return [`the server does not take \`${path}\`, which ${className} has.`];
      const refusesNull =
        !!nullable && !this.document.alternatives(property).some((one) => covers(one, "null"));
      return [
        ...this.faults(type, property, path),
        ...(refusesNull ? [`\`${path}\` can be null, which the server does not take.`] : []),
      ];
    });
    return [...lacking, ...clashing];
  }
}

function covers({ type }: Schema, own: string): boolean {
  return type === undefined || type === own || (type === "number" && own === "integer");
}

function takes(schema: Schema, value: string | number): boolean {
  return (
    covers(schema, Number.isInteger(value) ? "integer" : typeof value) &&
    (schema.values?.includes(value) ?? true)
  );
}

function jsonTypeOf({ kind }: FieldType): string {
  switch (kind) {
    case "integer":
      return "integer";
    case "decimal":
      return "number";
    case "flag":
      return "boolean";
    case "list":
      return "array";
    case "record":
    case "json":
    case "nested":
      return "object";
    default:
      return "string";
  }
}
