import { type DtoField, known } from "@agboss/core";
import { scalarReader } from "../../dto/scalars.js";
import { type Reader, Walk } from "../../dto/walk.js";
import { edited } from "../../pii/json-spans.js";
import { Readable } from "../../pii/readable.js";
import { Finder } from "./finder.js";
import { type Place, type Scalar, scalarTypeOf } from "./forms.js";
import { constantFor, Inventor, isTime } from "./inventor.js";

/** A field's value that is shorter cannot be told from other text, or from other numbers. */
const MIN_ECHO = { string: 3, number: 4 };
/** What approvers see. */
const HIDDEN = "***";
const NAME = /^\p{Lu}[\p{L}\p{M}'.-]*(\s+[\p{L}\p{M}'.-]+){1,3}$/u;

interface Secret {
  readonly text: string;
  isNumber: boolean;
  /** It is masked wherever it stands, and not only in its field. */
  echoes: boolean;
  /** A policy's own detector may find it inside a word. */
  isPartOfWords?: boolean;
  /** One word of a name, which in lower case may be any word. */
  isCapitalised?: boolean;
  standIn?: string;
}

/** Learns the values of one run that are to be masked, and then gives each the same stand-in wherever it stands. */
export class StandIns {
  /** The names of the fields for whose value no stand-in that fits was found. */
  readonly misfits = new Set<string>();
  private readonly secrets = new Map<string, Secret>();
  /** The fields in which each value stands whole, and which its stand-in has to fit too. */
  private readonly fields = new Map<string, Set<DtoField>>();
  private readonly readers = new Map<DtoField, Reader | undefined>();
  private readonly finder = new Finder<(found: string) => string>();
  private readonly used = new Set<string>();

  /** Those that were put to use, and that can be found in a text. */
  get all(): string[] {
    return [...this.used];
  }

  /** Takes each scalar of the run, before `settle`. */
  readonly learn = (value: Scalar, { fields, isSensitive }: Place): Scalar => {
    if (typeof value === "boolean" || value === HIDDEN) return value;
    const text = String(value);
    const isNumber = typeof value === "number";
    for (const field of fields) {
      const key = text.toLowerCase();
      if (this.fits(field, value)) {
        this.fields.set(key, (this.fields.get(key) ?? new Set<DtoField>()).add(field));
      }
    }
    if (isSensitive) {
      this.add({ text, isNumber, echoes: text.trim().length >= MIN_ECHO[isNumber ? "number" : "string"] });
    }
    return value;
  };

  /** Takes a value that a policy masks. */
  learnMatch(text: string, isNumber: boolean, isPartOfWords: boolean): void {
    this.add({ text, isNumber, echoes: true, isPartOfWords });
  }

  settle(): void {
    for (const { text, echoes } of [...this.secrets.values()]) if (echoes) this.addParts(text);
    const secrets = [...this.secrets.values()];
    const times = secrets.map(({ text }) => text).filter(isTime);
    const inventor = new Inventor(times.sort((a, b) => Date.parse(a) - Date.parse(b)));
    const taken = new Set(secrets.flatMap(({ text, echoes }) => (echoes ? [text.toLowerCase()] : [])));
    for (const secret of secrets) {
      secret.standIn = this.invent(inventor, secret, taken);
      if (!secret.echoes) continue;
      taken.add(secret.standIn.toLowerCase());
      this.listenFor(secret, secret.standIn);
    }
  }

  /** Gives each scalar as the recording has it, after `settle`. */
  readonly mask = (value: Scalar, { fields, isSensitive }: Place): Scalar => {
    if (typeof value === "boolean") return value && !isSensitive;
    const text = String(value);
    const isChoice = fields.some(
      (field) => scalarTypeOf(field.type)?.kind === "oneOf" && this.fits(field, value),
    );
    // A choice is written in the code.
    if (isChoice && !isSensitive) return value;
    const secret = this.secrets.get(text.toLowerCase());
    if (secret && (isSensitive || (secret.echoes && typeof value === "number"))) {
      const standIn = this.use(secret, text);
      return typeof value === "number" && Number.isFinite(Number(standIn)) ? Number(standIn) : standIn;
    }
    if (typeof value === "number") return value;
    const readable = new Readable(text);
    const edits = this.finder
      .findIn(readable.text)
      .map(({ start, end, item }) => ({
        start: readable.sourceOffset(start),
        end: readable.sourceOffset(end),
        text: item(readable.text.slice(start, end)),
      }));
    return edited(text, edits);
  };

  private add(secret: Secret): void {
    if (secret.text.trim() === "") return;
    const key = secret.text.toLowerCase();
    const earlier = this.secrets.get(key);
    if (!earlier) {
      this.secrets.set(key, secret);
    } else if (!secret.isCapitalised) {
      earlier.isNumber ||= secret.isNumber;
      earlier.echoes ||= secret.echoes;
      earlier.isPartOfWords ||= !!secret.isPartOfWords;
    }
  }

  /** Code and models take a name apart, and write a number without its groups. */
  private addParts(text: string): void {
    const digits = text.replace(/[\s().+-]/g, "");
    if (/^\d{8,}$/.test(digits)) this.add({ text: digits, isNumber: false, echoes: true });
    for (const word of NAME.test(text) ? text.split(/\s+/) : []) {
      if (/^\p{Lu}.{2}/u.test(word)) {
        this.add({ text: word, isNumber: false, echoes: true, isCapitalised: true });
      }
    }
  }

  private invent(inventor: Inventor, { text, isNumber, echoes }: Secret, taken: ReadonlySet<string>): string {
    const fields = [...(this.fields.get(text.toLowerCase()) ?? [])];
    const constant = constantFor(fields);
    if (constant !== undefined) return constant;
    const fits = (candidate: string): boolean =>
      (!isNumber || String(Number(candidate)) === candidate) &&
      fields.every((field) => this.fits(field, candidate) || this.fits(field, Number(candidate)));
    for (const candidate of inventor.candidatesFor(text, fields, fits)) {
      if (!(echoes && taken.has(candidate.toLowerCase())) && fits(candidate)) return candidate;
    }
    for (const { name } of fields) this.misfits.add(name);
    return inventor.scrambled(text);
  }

  private listenFor(secret: Secret, standIn: string): void {
    const plain = new Readable(secret.text).text.trim();
    const replace = (found: string): string =>
      secret.isCapitalised && found === found.toLowerCase() ? found : this.use(secret, found).trim();
    for (const form of [plain, plain.normalize("NFC"), plain.normalize("NFD")]) {
      this.finder.add(form, replace, secret.isPartOfWords ? false : undefined);
    }
    if (/\p{Surrogate}/u.test(plain + standIn)) return;
    this.finder.add(encodeURIComponent(plain), () => encodeURIComponent(this.use(secret, secret.text)));
  }

  /** The stand-in, in upper or lower case if the value was put in that. */
  private use({ text, standIn, echoes }: Secret, found: string): string {
    const made = known(standIn, "a stand-in");
    if (echoes) this.used.add(made);
    if (found === text) return made;
    return found === text.toUpperCase()
      ? made.toUpperCase()
      : found === text.toLowerCase()
        ? made.toLowerCase()
        : made;
  }

  private fits(field: DtoField, value: Scalar): boolean {
    if (!this.readers.has(field)) {
      const type = scalarTypeOf(field.type);
      this.readers.set(field, type && scalarReader(type));
    }
    const read = this.readers.get(field);
    const walk = new Walk(field.name);
    read?.(value, walk);
    return !!read && walk.issues.length === 0;
  }
}
