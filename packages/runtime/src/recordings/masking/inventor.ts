import { type DtoField, FORMATS, type TextFormat } from "@agboss/core";
import { passesLuhn } from "../../pii/detectors/patterns.js";
import { scalarTypeOf } from "./forms.js";

const DAY_MS = 86_400_000;
const TRIES = 20;
const RUN = /[\p{L}\p{M}\p{N}\p{So}]+/gu;
const IBAN = /^[A-Z]{2}\d\d[A-Z\d]{11,30}$/;

/** There are few such values, so one stands for them all and tells nothing. */
const CONSTANTS: Readonly<Partial<Record<TextFormat, string>>> = {
  currencyCode: "USD",
  countryCode: "AQ",
  mediaType: "application/octet-stream",
  timeZone: "UTC",
  duration: "PT1H",
};

export function constantFor(fields: readonly DtoField[]): string | undefined {
  const [constant] = fields.flatMap((field) => {
    const type = scalarTypeOf(field.type);
    if (type?.kind === "oneOf") return type.values.slice(0, 1).map(String);
    return (type?.kind === "format" && CONSTANTS[type.format]) || [];
  });
  return constant;
}

export function isTime(text: string): boolean {
  return FORMATS.dateOnly.test(text) || FORMATS.dateTime.test(text);
}

/**
 * Makes up values of the same look as given ones. They come from one fixed sequence and not from the values, so a run
 * always gives the same file, and no guess at an original can be checked against it.
 */
export class Inventor {
  private state = 1;
  private readonly runs = new Map<string, string>();

  /** `times` are all the dates to be masked, in order, which their stand-ins keep. */
  constructor(private readonly times: readonly string[]) {}

  /** The likeliest first. `fits` leads the search for one that a pattern takes. */
  *candidatesFor(
    text: string,
    fields: readonly DtoField[],
    fits: (text: string) => boolean,
  ): Generator<string> {
    const special = this.special(text);
    if (special !== undefined) yield special;
    yield this.alike(text);
    for (let tries = 0; tries < TRIES; tries++) yield this.special(text, true) ?? this.scrambled(text);
    for (const { type } of fields) {
      const scalar = scalarTypeOf(type);
      if (scalar?.kind !== "integer" && scalar?.kind !== "decimal") continue;
      for (const bound of [scalar.min, scalar.max]) if (bound !== undefined) yield String(bound);
    }
    for (let tries = 0; tries < TRIES; tries++) yield this.nudged(text, fits);
    for (const field of fields) {
      for (const given of [field.example, field.default]) if (typeof given === "string") yield given;
    }
  }

  /** Letters for letters and digits for digits. */
  scrambled(text: string): string {
    const scrambled = text.replace(RUN, (run) => Array.from(run, (one) => this.like(one)).join(""));
    return scrambled === text ? text.replace(/\S/gu, () => this.like("a")) : scrambled;
  }

  private special(text: string, isAfresh = false): string | undefined {
    const alike = (part: string): string => (isAfresh ? this.scrambled(part) : this.alike(part));
    if (isTime(text)) {
      const day = this.times.indexOf(text) + Number(isAfresh) * this.times.length * (1 + this.next(TRIES));
      const time = new Date(Date.UTC(1990, 0, 1) + day * DAY_MS).toISOString();
      return FORMATS.dateOnly.test(text) ? time.slice(0, 10) : time;
    }
    if (FORMATS.email.test(text)) return `${alike(text.slice(0, text.indexOf("@")))}@example.com`;
    if (/^https?:\/\//i.test(text)) return `https://example.com/${this.scrambled("abcdefgh")}`;
    if (FORMATS.uuid.test(text)) {
      return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => this.next(16).toString(16));
    }
    return undefined;
  }

  /** A word has one stand-in wherever it stands, and so has a number however it is grouped. Checksums still hold. */
  private alike(text: string): string {
    const bare = text.replace(/[\s().+-]/g, "");
    if (!/^\d+$/.test(bare) && !IBAN.test(bare)) {
      return text.replace(RUN, (run) => {
        const word = this.once(run.toLowerCase(), () => this.scrambled(run.toLowerCase()));
        return Array.from(word, (one, at) => (/\p{Lu}/u.test(run.charAt(at)) ? one.toUpperCase() : one)).join(
          "",
        );
      });
    }
    const made = this.once(bare, () => checked(bare, this.scrambled(bare)));
    let at = 0;
    return text.replace(/[A-Z\d]/g, () => made.charAt(at++));
  }

  /** Changes each character that can be changed, which leaves what a pattern spells out. */
  private nudged(text: string, fits: (text: string) => boolean): string {
    const characters = Array.from(text);
    characters.forEach((original, at) => {
      if (!/[\p{L}\p{N}]/u.test(original)) return;
      for (let tries = 0; tries < 5 * TRIES; tries++) {
        characters[at] = this.like(original);
        if (fits(characters.join(""))) return;
      }
      characters[at] = original;
    });
    return characters.join("");
  }

  private once(key: string, make: () => string): string {
    const made = this.runs.get(key) ?? make();
    this.runs.set(key, made);
    return made;
  }

  /** There is no 0, which a number would lose at either end. */
  private like(character: string): string {
    if (/\p{N}/u.test(character)) return String(1 + this.next(9));
    return String.fromCharCode((/\p{Lu}/u.test(character) ? 65 : 97) + this.next(26));
  }

  private next(below: number): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return this.state % below;
  }
}

/** Gives a made-up card number or IBAN the check digits that the original had. */
function checked(original: string, made: string): string {
  if (IBAN.test(original)) {
    const [country, account] = [original.slice(0, 2), made.slice(4)];
    const digits = `${account}${country}00`.replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)));
    return `${country}${String(98n - (BigInt(digits) % 97n)).padStart(2, "0")}${account}`;
  }
  if (original.length < 13 || original.length > 19 || !passesLuhn(original)) return made;
  return Array.from({ length: 10 }, (_none, last) => `4${made.slice(1, -1)}${last}`).find(passesLuhn) ?? made;
}
