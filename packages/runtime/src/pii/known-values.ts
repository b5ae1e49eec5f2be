import type { JournalEntry } from "@agboss/core";
import type { ThreadMemory } from "../memory/thread.js";
import type { MaskedFields } from "./fields.js";
import type { Span } from "./json-spans.js";
import { Readable } from "./readable.js";
import type { Echo, Finding, Rule } from "./rule.js";

/** A field's value that is shorter cannot be told from other text. */
const MIN_ECHO = 4;
const PREFIX = 2;
/** Scripts that set no space between words have no word's edge to look for. */
const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

/** A field's rule, or the kind that a model found. */
export type Origin = Rule | string;

/** Values to be masked wherever they stand as words, each with the journal entry from which it is known. */
export class KnownValues {
  private readonly values = new Map<string, { readonly origin: Origin; readonly since: number }[]>();
  private readonly lengths = new Map<string, Set<number>>();

  addFields(text: string, fields: MaskedFields, since = -1): void {
    fields.collect(text, (value, rule) => {
      if (value.trim().length >= MIN_ECHO && !/^<[^\s<>]+>$/.test(value)) this.add(value, rule, since);
    });
  }

  addEchoes(echoes: readonly Echo[], fields: MaskedFields): void {
    for (const { field, text } of echoes) {
      const rule = fields.ruleOf(field);
      if (rule) this.add(text, rule, -1);
    }
  }

  /** The values of fields that stand in the text, each once. */
  echoesIn(source: string): Echo[] {
    const { text } = new Readable(source);
    const echoes = new Map<string, Echo>();
    for (const { start, end, origin } of this.find(text, Infinity)) {
      const value = text.slice(start, end);
      if (typeof origin !== "string") echoes.set(value, { field: origin.label, text: value });
    }
    return [...echoes.values()];
  }

  addFindings(findings: readonly Finding[], since = -1): void {
    for (const { kind, text } of findings) this.add(text, kind, since);
  }

  /** The occurrences of the values that were known before entry `upTo`. */
  *find(text: string, upTo: number): Generator<Span & { readonly origin: Origin }> {
    if (this.values.size === 0) return;
    const isEdge = (at: number): boolean => !WORD.test(text.charAt(at - 1)) || !WORD.test(text.charAt(at));
    for (let start = 0; start < text.length; start++) {
      const lengths = this.lengths.get(text.slice(start, start + PREFIX).toLowerCase());
      if (!lengths || !isEdge(start)) continue;
      for (const length of lengths) {
        const end = start + length;
        if (end > text.length || !isEdge(end)) continue;
        for (const { origin, since } of this.values.get(text.slice(start, end).toLowerCase()) ?? []) {
          if (since < upTo) yield { start, end, origin };
        }
      }
    }
  }

  private add(value: string, origin: Origin, since: number): void {
    const text = new Readable(value).text.trim();
    // An accent is part of its letter, or a character after it, and other text may spell it either way.
    for (const form of new Set([text, text.normalize("NFC"), text.normalize("NFD")])) {
      this.addForm(form, origin, since);
    }
  }

  private addForm(text: string, origin: Origin, since: number): void {
    if (text.length < PREFIX) return;
    const [key, prefix] = [text.toLowerCase(), text.slice(0, PREFIX).toLowerCase()];
    const origins = this.values.get(key) ?? [];
    if (!origins.some((one) => one.origin === origin)) this.values.set(key, [...origins, { origin, since }]);
    this.lengths.set(prefix, (this.lengths.get(prefix) ?? new Set<number>()).add(text.length));
  }
}

/** Where an entry keeps what models found: with a reply, or as the value of an answer's check. */
interface Noted {
  readonly veiled?: { readonly found: readonly Finding[] };
  readonly message?: Noted;
}

/** What one run's journal and memory have shown so far. Each entry is read once. */
export class JournalValues {
  private readonly values = new KnownValues();
  private read = 0;
  private memory: ThreadMemory | undefined;

  constructor(
    private readonly journal: readonly JournalEntry[],
    private readonly fields: MaskedFields,
  ) {}

  current(memory: ThreadMemory): KnownValues {
    if (memory !== this.memory) {
      for (const { stored } of memory.turns) this.values.addEchoes(stored.echoes ?? [], this.fields);
      this.memory = memory;
    }
    for (const { journal, fields, values } = this; this.read < journal.length; this.read++) {
      const { value, message } = journal[this.read] as { value?: Noted | string | null; message?: Noted };
      const notes = [message, ...(typeof value === "object" ? [value, value?.message] : [])];
      for (const note of notes) {
        if (Array.isArray(note?.veiled?.found)) values.addFindings(note.veiled.found, this.read);
      }
      if (fields.isEmpty || value === undefined) continue;
      values.addFields(typeof value === "string" ? value : JSON.stringify(value), fields, this.read);
    }
    return this.values;
  }
}
