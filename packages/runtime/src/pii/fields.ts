import type { DtoPart } from "@agboss/core";
import { hasFields } from "../dto/data.js";
import { parseJson } from "../models/http/wire.js";
import { type Edit, edited, jsonIn, type Span } from "./json-spans.js";
import type { Rule } from "./rule.js";

/** JSON in a string of JSON, and so on. */
const MAX_DEPTH = 4;

interface Form {
  readonly names: ReadonlySet<string>;
  readonly required: readonly string[];
  readonly rules: ReadonlyMap<string, Rule>;
}

/** Gives the text to stand for a field's value. */
export type FieldMask = (value: unknown, rule: Rule) => string;

/**
 * The DTOs that have masked fields. A value is known for one of them by its keys, so it is found in any text that
 * it was written into, whichever run or component wrote it.
 */
export class MaskedFields {
  private readonly forms: readonly Form[];

  constructor(dtos: readonly DtoPart[], key: string | undefined) {
    this.forms = dtos.map(({ fields }) => ({
      names: new Set(fields.map(({ name }) => name)),
      // An attachment's bytes are left out of its JSON, and a model may leave out what has a default.
      required: fields.flatMap((field) =>
        field.optional || field.default !== undefined ? [] : [field.name],
      ),
      rules: new Map(
        fields.flatMap(({ name, masking }) =>
          masking ? [[name, { label: labelOf(name), masking, key }]] : [],
        ),
      ),
    }));
  }

  get isEmpty(): boolean {
    return this.forms.length === 0;
  }

  ruleOf(label: string): Rule | undefined {
    return this.forms.flatMap(({ rules }) => [...rules.values()]).find((rule) => rule.label === label);
  }

  mask(text: string, mask: FieldMask, depth = 0): string {
    if (this.isEmpty || !text.includes("{")) return text;
    const { objects, scalars } = jsonIn(text);
    const places: (Span & { readonly rule?: Rule })[] =
      depth < MAX_DEPTH ? scalars.filter(({ start, end }) => text.slice(start, end).includes('{\\"')) : [];
    for (const { members, isCut } of objects) {
      const keys = new Set(members.map(({ key }) => key));
      const forms = this.forms.filter(
        ({ names, required }) =>
          members.every(({ key }) => names.has(key)) && (isCut || required.every((name) => keys.has(name))),
      );
      for (const member of members) {
        const rule = forms.find(({ rules }) => rules.has(member.key))?.rules.get(member.key);
        if (rule) places.push({ ...member, rule });
      }
    }

    const edits: Edit[] = [];
    for (const { start, end, rule } of places.sort((a, b) => a.start - b.start)) {
      const source = text.slice(start, end);
      if (start < (edits.at(-1)?.end ?? 0) || source === "null" || source === '"***"') continue;
      const replacement = rule
        ? JSON.stringify(mask(parseJson(source) ?? source.replace(/^"/, ""), rule))
        : JSON.stringify(this.mask(parseJson(`"${source}"`) as string, mask, depth + 1)).slice(1, -1);
      edits.push({ start, end, text: replacement });
    }
    return edited(text, edits);
  }

  /** Calls `take` with each string and number that the text's masked fields hold. */
  collect(text: string, take: (value: string, rule: Rule) => void): void {
    const visit = (value: unknown, rule: Rule): void => {
      if (typeof value === "string" || typeof value === "number") take(String(value), rule);
      if (Array.isArray(value) || hasFields(value)) {
        for (const one of Object.values(value)) visit(one, rule);
      }
    };
    this.mask(text, (value, rule) => {
      visit(value, rule);
      return "";
    });
  }
}

function labelOf(field: string): string {
  return field
    .replace(/(?<=[a-z\d])(?=[A-Z])|[^\p{L}\p{N}]+/gu, "-")
    .toLowerCase()
    .slice(0, 64);
}
