import type { ComponentId, Json, JsonSchema, Shape } from "../manifest/common.js";
import { type DtoField, type DtoPart, dtosIn, type FieldType } from "../manifest/dto.js";
import { decimalStringFormat, FORMATS } from "./formats.js";
import { ruleText } from "./rules.js";

type PartOf = (id: ComponentId) => DtoPart | undefined;

/** Past this many inlined DTOs, those used more than once go to `$defs`: inlining can be exponential. */
const MAX_INLINED = 100;

/** A DTO in JSON Schema 2020-12, without `$schema` or `title`. */
export function jsonSchemaOf(id: ComponentId, partOf: PartOf): JsonSchema {
  const writer = new SchemaWriter([id], partOf);
  return writer.withDefinitions(writer.object(id));
}

/** The object `{ items: Dto[] }`: a tool's arguments cannot be a bare list. */
export function listSchemaOf(id: ComponentId, partOf: PartOf): JsonSchema {
  return fieldsSchemaOf([{ name: "items", type: typeOfShape({ dto: id, list: true }) }], partOf);
}

/** An object that is no DTO, such as the input of a start that takes several values. */
export function fieldsSchemaOf(fields: readonly DtoField[], partOf: PartOf): JsonSchema {
  const writer = new SchemaWriter(
    fields.flatMap(({ type }) => dtosIn(type)),
    partOf,
  );
  return writer.withDefinitions(writer.fields(fields));
}

/** One DTO, or a list of them. */
export function shapeSchemaOf({ dto, list }: Pick<Shape, "dto" | "list">, partOf: PartOf): JsonSchema {
  if (!list) return jsonSchemaOf(dto, partOf);
  const writer = new SchemaWriter([dto], partOf);
  return writer.withDefinitions({ type: "array", items: writer.nested(dto) });
}

export function typeOfShape({ dto, list }: Pick<Shape, "dto" | "list">): FieldType {
  return list ? { kind: "list", of: { kind: "nested", dto } } : { kind: "nested", dto };
}

class SchemaWriter {
  /** The DTOs that are not inlined, with their keys in `$defs`. */
  private readonly keys = new Map<ComponentId, string>();

  constructor(
    roots: readonly ComponentId[],
    private readonly partOf: PartOf,
  ) {
    const taken = new Set<string>();
    for (const id of dtosToDefine(roots, partOf)) {
      const name = (partOf(id)?.className ?? "Dto").replace(/\W/g, "_");
      let key = name;
      for (let count = 2; taken.has(key); count++) key = `${name}${count}`;
      taken.add(key);
      this.keys.set(id, key);
    }
  }

  withDefinitions(schema: JsonSchema): JsonSchema {
    if (this.keys.size === 0) return schema;
    return {
      ...schema,
      $defs: Object.fromEntries([...this.keys].map(([id, key]) => [key, this.object(id)])),
    };
  }

  object(id: ComponentId): JsonSchema {
    const part = this.partOf(id);
    if (!part) return { type: "object" };
    // Rules go in words: providers refuse `oneOf` at a tool's root, and no keyword compares two fields.
    const description = part.rules.map(ruleText).join("; ");
    return { ...this.fields(part.fields), ...(description && { description }) };
  }

  fields(fields: readonly DtoField[]): JsonSchema {
    return {
      type: "object",
      properties: Object.fromEntries(fields.map((field) => [field.name, this.field(field)])),
      required: fields
        .filter((field) => !field.optional && field.default === undefined)
        .map(({ name }) => name),
      additionalProperties: false,
    };
  }

  private field({ type, prompt, nullable, default: fallback, example }: DtoField): JsonSchema {
    const inner = this.type(type);
    const schema: JsonSchema = nullable ? { anyOf: [inner, { type: "null" }] } : inner;
    const description =
      prompt && typeof schema.description === "string" ? `${prompt} (${schema.description})` : prompt;
    return {
      ...schema,
      ...defined({ description, default: fallback, examples: example === undefined ? undefined : [example] }),
    };
  }

  private type(type: FieldType): JsonSchema {
    switch (type.kind) {
      case "text":
        return defined({
          type: "string",
          minLength: type.minLength,
          maxLength: type.maxLength,
          pattern: type.pattern,
        });
      case "integer":
      case "decimal":
        return defined({
          type: type.kind === "integer" ? "integer" : "number",
          minimum: type.min,
          maximum: type.max,
        });
      case "flag":
        return { type: "boolean" };
      case "format":
        return { type: "string", ...FORMATS[type.format].schema };
      case "decimalString":
        return { type: "string", ...decimalStringFormat(type.scale).schema };
      case "oneOf": {
        const [sort, ...others] = new Set(type.values.map((value) => typeof value));
        return defined({ type: others.length === 0 ? sort : undefined, enum: type.values });
      }
      case "list":
        return defined({
          type: "array",
          items: this.type(type.of),
          minItems: type.minItems,
          maxItems: type.maxItems,
        });
      case "record":
        return { type: "object", additionalProperties: this.type(type.of) };
      case "json":
        return { type: "object" };
      case "nested":
        return this.nested(type.dto);
      case "oneOfDto":
        return { anyOf: type.dtos.map((id) => this.nested(id)) };
    }
  }

  nested(id: ComponentId): JsonSchema {
    const key = this.keys.get(id);
    return key === undefined ? this.object(id) : { $ref: `#/$defs/${key}` };
  }
}

/** The DTOs that close a cycle and, if inlining the rest would be too large, all that are used more than once. */
function dtosToDefine(roots: readonly ComponentId[], partOf: PartOf): ReadonlySet<ComponentId> {
  const recursive = new Set<ComponentId>();
  const repeated = new Set<ComponentId>();
  const sizes = new Map<ComponentId, number | "open">();
  const sizeOf = (id: ComponentId): number => {
    const seen = sizes.get(id);
    if (seen !== undefined) {
      repeated.add(id);
      if (seen === "open") recursive.add(id);
      return seen === "open" || recursive.has(id) ? 1 : seen;
    }
    sizes.set(id, "open");
    const inner = partOf(id)?.fields.flatMap(({ type }) => dtosIn(type)) ?? [];
    const size = inner.reduce((sum, one) => sum + sizeOf(one), 1);
    sizes.set(id, size);
    return size;
  };
  return roots.reduce((sum, root) => sum + sizeOf(root), 0) > MAX_INLINED ? repeated : recursive;
}

function defined(keywords: Readonly<Record<string, Json | undefined>>): JsonSchema {
  return Object.fromEntries(
    Object.entries(keywords).filter((entry): entry is [string, Json] => entry[1] !== undefined),
  );
}
