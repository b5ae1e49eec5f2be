import { formatPath, type PathSegment } from "@agboss/core";
import { ANYWHERE, Finder, type Forms, hasFields, type Place } from "@agboss/runtime/recordings";

const MAX_LINES = 10;
const MAX_LENGTH = 160;
/** How much of two long texts is shown before the place where they part. */
const LEAD = 40;

/**
 * Holds today's values against recorded ones. A stand-in that a step was given must come back as it is. One that the
 * step's own code brought in, from a service or a constant, stands for a value that the recording does not know.
 */
export class Comparer {
  private readonly finder = new Finder<string>();
  private readonly given = new Set<string>();
  private readonly broughtIn = new Set<string>();

  constructor(
    standIns: readonly string[],
    private readonly forms: Forms,
  ) {
    for (const standIn of standIns) this.finder.add(standIn, standIn);
  }

  /** Notes who had the stand-ins in a value first: the recording, or code that has run today. */
  note(value: unknown, by: "recording" | "code"): void {
    this.forms.map(value, (scalar) => {
      for (const { item } of this.finder.findIn(String(scalar))) {
        if (by === "code" && !this.given.has(item)) this.broughtIn.add(item);
        else if (!this.broughtIn.has(item)) this.given.add(item);
      }
      return scalar;
    });
  }

  /** A line for each place where they differ. */
  differences(name: string, recorded: unknown, today: unknown): string[] {
    const lines = [...this.walk([name], recorded, today, ANYWHERE)];
    const more = lines.length - MAX_LINES;
    return more > 0 ? [...lines.slice(0, MAX_LINES), `… and ${more} more`] : lines;
  }

  private *walk(
    path: readonly PathSegment[],
    recorded: unknown,
    today: unknown,
    place: Place,
  ): Generator<string> {
    if (Array.isArray(recorded) && Array.isArray(today)) {
      for (let index = 0; index < Math.max(recorded.length, today.length); index++) {
        yield* this.walk([...path, index], recorded[index], today[index], place);
      }
    } else if (hasFields(recorded) && hasFields(today)) {
      const keys = Object.keys(recorded);
      const others = new Set(Object.keys(today).filter((key) => !Object.hasOwn(recorded, key)));
      for (const key of keys) {
        // A key may be masked too.
        const same = Object.hasOwn(today, key)
          ? key
          : [...others].find((one) => this.matches(key, one, ANYWHERE));
        if (same !== undefined) others.delete(same);
        const inner = this.forms.placeOf(key, keys, place);
        yield* this.walk([...path, key], recorded[key], same === undefined ? undefined : today[same], inner);
      }
      for (const key of others) yield* this.walk([...path, key], undefined, today[key], place);
    } else if (!this.matches(recorded, today, place)) {
      const from = partingOf(recorded, today);
      yield `${formatPath(path)}: recorded ${shown(recorded, from)}, today ${shown(today, from)}`;
    }
  }

  private matches(recorded: unknown, today: unknown, { isSensitive }: Place): boolean {
    if (recorded === today) return true;
    if (
      typeof recorded !== typeof today ||
      (typeof recorded !== "string" && typeof recorded !== "number" && typeof recorded !== "boolean")
    ) {
      return false;
    }
    const [text, other] = [String(recorded), String(today)];
    const found = this.finder.findIn(text);
    const unknown = found.filter(({ item }) => !this.given.has(item));
    // A flag, or a short value, has a stand-in that cannot be followed.
    if (isSensitive && found.length === 0) return true;
    if (unknown.length === 0) return false;

    const [head = "", ...pieces] = [...unknown, { start: text.length }].map(({ start }, index) =>
      text.slice(unknown[index - 1]?.end ?? 0, start),
    );
    const tail = pieces.pop() ?? "";
    let at = head.length;
    for (const piece of pieces) {
      const start = other.indexOf(piece, at + 1);
      if (start < 0) return false;
      at = start + piece.length;
    }
    return other.startsWith(head) && other.endsWith(tail) && at < other.length - tail.length;
  }
}

function partingOf(recorded: unknown, today: unknown): number {
  if (typeof recorded !== "string" || typeof today !== "string") return 0;
  let at = 0;
  while (at < recorded.length && recorded[at] === today[at]) at++;
  return at > MAX_LENGTH - LEAD ? at - LEAD : 0;
}

export function shown(value: unknown, from = 0): string {
  if (value === undefined) return "nothing";
  const json = JSON.stringify(typeof value === "string" && from > 0 ? `…${value.slice(from)}` : value);
  return json.length > MAX_LENGTH ? `${json.slice(0, MAX_LENGTH)}…` : json;
}
