import { createHmac } from "node:crypto";
import { known, type Masking } from "@agboss/core";
import { hasFields } from "../dto/data.js";
import { parseJson } from "../models/http/wire.js";
import { type Span } from "./json-spans.js";
import type { Rule } from "./rule.js";

const PLACEHOLDER = /<[^\s<>"]{1,200}>/g;
const TOKEN_DIGITS = 6;

interface Original {
  readonly text: string;
  /** It stood in JSON as something other than a string. */
  isJson: boolean;
}

/** What stands for the values of one request, and the way back. The same values in the same order get the same. */
export class Vault {
  private readonly originals = new Map<string, Original>();
  private readonly issued = new Set<string>();

  /** The result needs no escape in JSON. A blocked value that is shown all the same goes by its kind. */
  replace(text: string, { label, masking, key }: Rule, isJson = false): string {
    if (masking.action === "part") return partOf(text, masking);
    const placeholder =
      masking.action === "token"
        ? this.tokenOf(text, label, known(key, "a token's key"), isJson)
        : `<${label}>`;
    this.issued.add(placeholder);
    return placeholder;
  }

  placeholdersIn(text: string): Span[] {
    if (this.issued.size === 0) return [];
    return [...text.matchAll(PLACEHOLDER)]
      .filter(([found]) => this.issued.has(found))
      .map(({ index, 0: found }) => ({ start: index, end: index + found.length }));
  }

  restore(text: string): string {
    return text.replace(PLACEHOLDER, (found) => this.originals.get(found)?.text ?? found);
  }

  /** Restores inside JSON, which stays valid. A number comes back as one, unless the schema asks for a string. */
  restoreJson(text: string, schema?: unknown): string {
    const value = this.originals.size > 0 ? parseJson(text) : undefined;
    if (value === undefined) return text;
    const restored = JSON.stringify(this.restoreValue(value, schema));
    return restored === JSON.stringify(value) ? text : restored;
  }

  private restoreValue(value: unknown, schema: unknown): unknown {
    const { type, items, properties } = hasFields(schema) ? schema : {};
    if (typeof value === "string") {
      const original = this.originals.get(value);
      const isTyped = original?.isJson && ![type].flat().includes("string");
      return (isTyped ? parseJson(original.text) : undefined) ?? this.restore(value);
    }
    if (Array.isArray(value)) return value.map((item) => this.restoreValue(item, items));
    if (!hasFields(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, member]) => [
        this.restore(key),
        this.restoreValue(member, hasFields(properties) ? properties[key] : undefined),
      ]),
    );
  }

  private tokenOf(text: string, label: string, key: string, isJson: boolean): string {
    const hash = createHmac("sha256", key).update(text, "utf16le").digest("hex");
    for (let digits = TOKEN_DIGITS; ; digits += 2) {
      const token = `<${label}:${hash.slice(0, digits)}>`;
      const original = this.originals.get(token) ?? { text, isJson };
      if (original.text !== text) continue;
      original.isJson ||= isJson;
      this.originals.set(token, original);
      return token;
    }
  }
}

/** A value that would be left whole is hidden whole. */
function partOf(text: string, masking: Extract<Masking, { action: "part" }>): string {
  const { keepFirst = 0, keepLast = 0, keepDomain, pattern } = masking;
  const bullets = (hidden: string): string => hidden.replace(/./gsu, "•");
  let shown: string;
  if (pattern) {
    shown = text.replace(new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, "")}g`), bullets);
  } else {
    const domain = keepDomain && text.includes("@") ? text.slice(text.lastIndexOf("@")) : "";
    const characters = Array.from(text.slice(0, text.length - domain.length));
    const end = characters.length - keepLast;
    const keeps = (index: number): boolean => keepFirst < end && (index < keepFirst || index >= end);
    shown = characters.map((character, index) => (keeps(index) ? character : "•")).join("") + domain;
  }
  return shown === text ? bullets(text) : shown.replace(/["\\\p{Cc}]/gu, "•");
}
