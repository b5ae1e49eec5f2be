import type { PiiMatch } from "../authoring/pii.js";
import { PiiDetectionFailedError } from "../errors/pii-errors.js";
import { parseJson } from "../models/http/wire.js";
import { DETECTORS } from "./detectors/detectors.js";
import type { MaskedFields } from "./fields.js";
import { type Edit, edited, jsonIn, type Span } from "./json-spans.js";
import { KnownValues } from "./known-values.js";
import { Readable } from "./readable.js";
import type { Policy, Rule } from "./rule.js";
import { Vault } from "./vault.js";

/** The rules in force at one place. */
export interface Rules {
  readonly byKind: ReadonlyMap<string, Rule>;
  /** Those of the policies that find their own matches. */
  readonly detectors: readonly (Rule & { readonly policy: Policy })[];
}

export interface MaskerOptions {
  readonly rules: Rules;
  readonly fields: MaskedFields;
  readonly ofJournal: KnownValues;
  readonly call: (policy: Policy, method: "findMatches" | "refusal", argument: string) => unknown;
  readonly node?: string;
}

export interface Masked {
  readonly text: string;
  /** The rule of the first value in it that is blocked. */
  readonly blocked: Rule | undefined;
}

interface Match extends Span {
  readonly rule: Rule;
}

/** Masks the texts of one request, or of one event. */
export class Masker {
  /** What its own texts have shown. */
  readonly known = new KnownValues();
  /** How much of the journal counts. */
  upTo = Infinity;

  constructor(
    readonly options: MaskerOptions,
    readonly vault = new Vault(),
  ) {}

  /** Masks fields by their place, and then values by their look. */
  async mask(source: string): Promise<Masked> {
    let blocked: Rule | undefined;
    const text = this.options.fields.mask(source, (value, rule) => {
      if (rule.masking.action === "block") blocked ??= rule;
      const isJson = typeof value !== "string";
      return this.vault.replace(isJson ? JSON.stringify(value) : value, rule, isJson);
    });
    const masked = await this.maskValues(text);
    return { text: masked.text, blocked: blocked ?? masked.blocked };
  }

  async maskValues(text: string): Promise<Masked> {
    const readable = new Readable(text);
    const found = await this.find(readable.text);
    if (found.length === 0) return { text, blocked: undefined };
    const matches = longest(found, readable.text, this.vault.placeholdersIn(readable.text)).map(
      ({ start, end, rule }) => ({
        start: readable.sourceOffset(start),
        end: readable.sourceOffset(end),
        rule,
      }),
    );
    return {
      text: edited(text, this.editsFor(text, matches)),
      // A field blocks where it stands. Its echo only goes by its name.
      blocked: matches.find(({ rule }) => rule.policy && rule.masking.action === "block")?.rule,
    };
  }

  /** Masks JSON data, and gives a copy. */
  async maskData<Data>(data: Data): Promise<Data> {
    return (JSON.parse((await this.mask(JSON.stringify([data]))).text) as [Data])[0];
  }

  async refusalOf({ masking, policy, label }: Rule): Promise<string> {
    const text = masking.action === "block" ? masking.refusal : undefined;
    if (text !== undefined || !policy) return text ?? "";
    return this.ask(policy, "refusal", label, "a string", (value) => typeof value === "string");
  }

  private async find(text: string): Promise<Match[]> {
    const { rules, ofJournal } = this.options;
    const matches: Match[] = [];
    for (const values of [this.known, ofJournal]) {
      for (const { start, end, origin } of values.find(text, this.upTo)) {
        const rule = typeof origin === "string" ? rules.byKind.get(origin) : origin;
        if (rule) matches.push({ start, end, rule });
      }
    }
    const isMatch = (match: Partial<PiiMatch> | null): boolean => {
      const { start = NaN, end = NaN } = match ?? {};
      return (
        Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end && end <= text.length
      );
    };
    const areMatches = (value: unknown): value is PiiMatch[] => Array.isArray(value) && value.every(isMatch);
    for (const rule of text === "" ? [] : rules.detectors) {
      const own = await this.ask(
        rule.policy,
        "findMatches",
        text,
        "a list of { start, end } in the text",
        areMatches,
      );
      for (const { start, end } of own) if (start < end) matches.push({ start, end, rule });
    }
    for (const [kind, detect] of Object.entries(DETECTORS)) {
      const rule = rules.byKind.get(kind);
      if (rule) for (const match of detect(text)) matches.push({ ...match, rule });
    }
    return matches;
  }

  /** What a policy throws may quote the text, so it is only the cause, and not in the message. */
  private async ask<Result>(
    policy: Policy,
    method: "findMatches" | "refusal",
    argument: string,
    expected: string,
    fits: (value: unknown) => value is Result,
  ): Promise<Result> {
    const { call, node } = this.options;
    const subject = `\`${method}\` of "${policy.part.name}"`;
    let result: unknown;
    try {
      result = await call(policy, method, argument);
    } catch (cause) {
      throw new PiiDetectionFailedError(`${subject} threw.`, { cause, node });
    }
    if (fits(result)) return result;
    throw new PiiDetectionFailedError(`${subject} must return ${expected}.`, { node });
  }

  /** In valid JSON only strings and numbers are touched, and a number becomes a string, so that it stays valid. */
  private editsFor(text: string, matches: readonly Match[]): Edit[] {
    const { scalars } = jsonIn(text);
    const edits: Edit[] = [];
    let first = 0;
    for (const { start, end, rule } of matches) {
      while ((scalars[first]?.end ?? Infinity) <= start) first++;
      let last = first;
      while ((scalars[last]?.start ?? Infinity) < end) last++;
      if (last === first) edits.push({ start, end, text: this.vault.replace(text.slice(start, end), rule) });
      for (const scalar of scalars.slice(first, last)) {
        if (scalar.isString) {
          const [from, to] = [Math.max(start, scalar.start), Math.min(end, scalar.end)];
          const value =
            (parseJson(`"${text.slice(from, to)}"`) as string | undefined) ?? text.slice(from, to);
          edits.push({ start: from, end: to, text: this.vault.replace(value, rule) });
        } else if (scalar.start >= (edits.at(-1)?.end ?? 0)) {
          edits.push({
            ...scalar,
            text: `"${this.vault.replace(text.slice(scalar.start, scalar.end), rule, true)}"`,
          });
        }
      }
    }
    return edits;
  }
}

/** The longest of overlapping matches wins. What it leaves of another is masked too, unless that is only punctuation. */
function longest(matches: Match[], text: string, placeholders: readonly Span[]): Match[] {
  const taken = new Uint8Array(text.length);
  for (const { start, end } of placeholders) taken.fill(1, start, end);
  const chosen: Match[] = [];
  const choose = (match: Match): void => {
    taken.fill(1, match.start, match.end);
    chosen.push(match);
  };
  const beaten: Match[] = [];
  for (const match of matches.sort((a, b) => b.end - b.start - (a.end - a.start))) {
    if (taken.subarray(match.start, match.end).includes(1)) beaten.push(match);
    else choose(match);
  }
  for (const { start, end, rule } of beaten) {
    for (let from = start, to = start; to <= end; to++) {
      if (to < end && !taken[to]) continue;
      if (/[\p{L}\p{N}]/u.test(text.slice(from, to))) choose({ start: from, end: to, rule });
      from = to + 1;
    }
  }
  return chosen.sort((a, b) => a.start - b.start);
}
