import { isComposed, type Schema, SchemaDocument } from "@agboss/adapters/mcp";
import { kebabCase } from "@agboss/compiler/light";
import { pascalCase } from "../name.js";
import { literal, propertyKey } from "../source/literals.js";
import { limitsOf, textDecoratorOf } from "./limits.js";

interface Snippet {
  readonly code: string;
  /** The field decorators that the code uses. */
  readonly decorators: readonly string[];
}

export interface DtoClass extends Snippet {
  readonly name: string;
}

/** A schema says something that no field decorator can. The message names the place. */
export class NoDtoForm extends Error {
  constructor(path: string, why: string) {
    super(`${path === "" ? "it" : `\`${path}\``} ${why}`);
  }
}

/** How a value is declared: `@decorator(element, { options }) name: type`. */
interface Form {
  readonly decorator: string;
  readonly element?: string;
  readonly options: readonly string[];
  readonly type: string;
  /** The decorators in `element`. */
  readonly inner?: readonly string[];
}

/** Where a schema is: its path for messages, and the name that a class for it would get. */
interface Place {
  readonly path: string;
  readonly name: string;
  /** The lists and records since the last object, which could otherwise contain themselves for ever. */
  readonly around: readonly object[];
}

const RESERVED = ["__proto__", "constructor"];

/** Writes the DTO of one schema, and those nested in it. It never guesses: what has no form is left out, or thrown. */
export class DtoWriter {
  /** Each after those that it uses. */
  readonly classes: DtoClass[] = [];
  /** The optional fields that have no form. */
  readonly omitted: NoDtoForm[] = [];
  private readonly names = new Map<object, string>();
  private readonly document: SchemaDocument;

  /** A result gets no limits or formats: refusing one after its tool has run would help nobody. */
  constructor(
    schema: unknown,
    private readonly side: "input" | "output",
    private readonly claim: (name: string) => string,
  ) {
    this.document = new SchemaDocument(schema);
  }

  /** Returns the class's name, or nothing for an object without fields. */
  write(name: string): string | undefined {
    const [schema, second] = this.document.alternatives(this.document.root);
    if (schema?.type !== "object" || second) throw new NoDtoForm("", "is not one object");
    const isEmpty = !schema.properties?.size && schema.required.length === 0 && !isComposed(schema);
    if (!isEmpty) return this.classOf(schema, { path: "", name, around: [] });
    if (schema.raw.additionalProperties) throw new NoDtoForm("", "is an object with any keys");
    return undefined;
  }

  private classOf(schema: Schema, { path, name: wanted }: Place): string {
    const known = this.names.get(schema.raw);
    if (known) return known;
    if (isComposed(schema)) throw new NoDtoForm(path, "combines several schemas");
    const name = this.claim(wanted);
    this.names.set(schema.raw, name);
    const keys = new Set([...(schema.properties?.keys() ?? []), ...schema.required]);
    const fields = [...keys].flatMap((key) => {
      const place = {
        path: path ? `${path}.${key}` : key,
        name: name + pascalCase(kebabCase(key)),
        around: [],
      };
      const write = (): Snippet => this.fieldOf(key, schema, place);
      return schema.required.includes(key) ? write() : (this.unlessFormless(write) ?? []);
    });
    if (fields.length === 0) throw new NoDtoForm(path, "has no field that a DTO can have");
    const code = `export class ${name} {\n${fields.map((field) => field.code).join("\n\n")}\n}`;
    this.classes.push({ name, code, decorators: fields.flatMap(({ decorators }) => decorators) });
    return name;
  }

  /** Undoes what was written for an optional field, if it turns out to have no form. */
  private unlessFormless(write: () => Snippet): Snippet | undefined {
    const [classes, omitted, names] = [this.classes.length, this.omitted.length, this.names.size];
    try {
      return write();
    } catch (error) {
      if (!(error instanceof NoDtoForm)) throw error;
      this.classes.length = classes;
      this.omitted.splice(omitted, Infinity, error);
      for (const raw of [...this.names.keys()].slice(names)) this.names.delete(raw);
      return undefined;
    }
  }

  private fieldOf(key: string, { properties, required }: Schema, place: Place): Snippet {
    if (RESERVED.includes(key)) throw new NoDtoForm(place.path, "cannot be a field's name");
    const property = properties?.get(key);
    const alternatives = this.document.alternatives(property);
    const present = alternatives.filter(({ type }) => type !== "null");
    const { decorator, element, options, type, inner = [] } = this.formOf(present, place);
    const [isOptional, isNullable] = [!required.includes(key), present.length < alternatives.length];
    const prompt = [property, present[0]?.raw]
      .map((one) => (one as Schema["raw"] | undefined)?.description)
      .find((one): one is string => typeof one === "string" && one.trim() !== "");
    const all = [
      ...(prompt ? [`prompt: ${literal(prompt)}`] : []),
      ...options,
      ...(isOptional ? ["optional: true"] : []),
      ...(isNullable ? ["nullable: true"] : []),
    ];
    const declaration = `${propertyKey(key)}${isOptional ? "?" : "!"}: ${type}${isNullable ? " | null" : ""};`;
    return {
      code: `  @${call(decorator, element, all)}\n  ${declaration}`,
      decorators: [decorator, ...inner],
    };
  }

  private formOf(alternatives: readonly Schema[], place: Place): Form {
    const [schema, second] = alternatives;
    if (!schema) throw new NoDtoForm(place.path, "takes no value");
    if (alternatives.some(({ type }) => type === undefined)) throw new NoDtoForm(place.path, "has no type");
    if (alternatives.some(({ type }) => type === "null")) throw new NoDtoForm(place.path, "can be null");
    if (alternatives.every(({ values, type }) => values && type !== "boolean")) {
      return oneOf(alternatives, place);
    }
    if (!second) return this.formOfOne(schema, place);
    if (!alternatives.every(({ type, properties }) => type === "object" && properties?.size)) {
      throw new NoDtoForm(place.path, `can be ${alternatives.map(({ type }) => type).join(" or ")}`);
    }
    const names = alternatives.map((one, index) =>
      this.classOf(one, { ...place, name: `${place.name}${index + 1}` }),
    );
    const element = `[${names.map((name) => this.reference(name)).join(", ")}]`;
    return { decorator: "OneOfDto", element, options: [], type: names.join(" | ") };
  }

  private formOfOne(schema: Schema, place: Place): Form {
    const options = this.side === "input" ? limitsOf(schema) : [];
    switch (schema.type) {
      case "string":
        return {
          decorator: this.side === "input" ? textDecoratorOf(schema) : "Text",
          options,
          type: "string",
        };
      case "integer":
        return { decorator: "Integer", options, type: "number" };
      case "number":
        return { decorator: "Decimal", options, type: "number" };
      case "boolean":
        return { decorator: "Flag", options, type: "boolean" };
      case "array": {
        const { items, prefixItems } = schema.raw;
        if (prefixItems || Array.isArray(items)) throw new NoDtoForm(place.path, "is a tuple");
        const { type, ...rest } = this.elementOf(items, schema, place, "[]");
        return {
          decorator: "ListOf",
          ...rest,
          options,
          type: type.includes(" | ") ? `(${type})[]` : `${type}[]`,
        };
      }
      case "object": {
        if (schema.properties?.size || isComposed(schema)) {
          const name = this.classOf(schema, place);
          return { decorator: "Nested", element: this.reference(name), options, type: name };
        }
        const { type, ...rest } = this.elementOf(schema.raw.additionalProperties, schema, place, ".*");
        return { decorator: "RecordOf", ...rest, options, type: `Record<string, ${type}>` };
      }
      default:
        throw new NoDtoForm(place.path, "has a type that JSON does not");
    }
  }

  private elementOf(
    schema: unknown,
    holder: Schema,
    { path, name, around }: Place,
    suffix: string,
  ): Pick<Form, "element" | "type" | "inner"> {
    if (around.includes(holder.raw)) throw new NoDtoForm(path, "contains itself");
    const place = { path: path + suffix, name: `${name}Item`, around: [...around, holder.raw] };
    const form = this.formOf(this.document.alternatives(schema), place);
    const { decorator, element, options, type, inner = [] } = form;
    if (decorator === "Nested") return { element, type };
    const isBare = element === undefined && options.length === 0;
    return {
      element: isBare ? decorator : call(decorator, element, options),
      type,
      inner: [decorator, ...inner],
    };
  }

  /** A class that is still being written is declared later. */
  private reference(name: string): string {
    return this.classes.some((one) => one.name === name) ? name : `() => ${name}`;
  }
}

function oneOf(alternatives: readonly Schema[], { path }: Place): Form {
  const given = alternatives.flatMap(({ values = [] }) => values).filter((value) => value !== null);
  const values = [...new Set(given)].map((value) => {
    if (typeof value === "string") return literal(value);
    if (typeof value === "number") return String(value);
    throw new NoDtoForm(path, "has a choice that is neither a string nor a number");
  });
  if (values.length === 0) throw new NoDtoForm(path, "takes no value");
  return { decorator: "OneOf", options: [`values: [${values.join(", ")}]`], type: values.join(" | ") };
}

function call(decorator: string, element: string | undefined, options: readonly string[]): string {
  const args = [...(element ? [element] : []), ...(options.length > 0 ? [`{ ${options.join(", ")} }`] : [])];
  return `${decorator}(${args.join(", ")})`;
}
