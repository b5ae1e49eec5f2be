import type { ModelEffect } from "@agboss/core";
import { hashOf, type TextMark } from "./cursor.js";
import { refOf } from "./projector.js";
import type { RunEventBody } from "./run-event.js";

/** What a reader has seen of one call's text. */
interface Seen {
  readonly effect: ModelEffect;
  length: number;
  hash: number;
  /** The attempt that it is following, and how many of its pieces it has had. */
  pieces: readonly string[] | undefined;
  count: number;
}

const EMPTY = hashOf("");
/** A length that no text matches, for a call whose text a rejoining reader may have seen any amount of. */
const UNKNOWN = Infinity;

/** Gives one reader each call's text exactly once, or tells it to discard what it has. */
export class TextReader {
  private readonly seen = new Map<string, Seen>();
  private readonly withText = new Set<Seen>();
  private latest: Seen | undefined;

  get mark(): TextMark | undefined {
    const { withText, latest } = this;
    const [marked] = latest && withText.has(latest) ? [latest] : withText;
    if (!marked) return undefined;
    const { effect, length, hash } = marked;
    // No key has that hash but by chance, so such a mark only says that there are others.
    if (length === UNKNOWN) return { call: 0, length: 0, hash: 0, hasOthers: true };
    return { call: hashOf(effect.key), length, hash, hasOthers: withText.size > 1 };
  }

  /** Takes up from a cursor, given the calls that were in flight there. */
  rejoin(mark: TextMark, calls: Iterable<ModelEffect>): void {
    for (const effect of calls) {
      const isMarked = hashOf(effect.key) === mark.call;
      if (!isMarked && !mark.hasOthers) continue;
      this.withText.add(
        Object.assign(this.of(effect), { length: isMarked ? mark.length : UNKNOWN, hash: mark.hash }),
      );
    }
  }

  /** What is new of an attempt's pieces. The list may grow while it is being read. */
  *follow(effect: ModelEffect, pieces: readonly string[] | undefined): Generator<RunEventBody> {
    if (!pieces) return;
    const seen = this.of(effect);
    if (seen.pieces !== pieces) {
      const [wasFollowing, count] = [seen.pieces !== undefined, pieces.length];
      if (wasFollowing) yield* this.discard(seen);
      if (seen.length > 0) yield* this.catchUp(seen, pieces.slice(0, count).join(""));
      seen.count = wasFollowing || seen.length === 0 ? 0 : count;
      seen.pieces = pieces;
    }
    while (seen.count < pieces.length) yield this.token(seen, pieces[seen.count++] ?? "");
  }

  /** The rest of a call's text, as the journal has it. A call that failed has none. */
  *finish(effect: ModelEffect, text: string): Generator<RunEventBody> {
    const seen = this.of(effect);
    yield* this.catchUp(seen, text);
    this.withText.delete(seen);
    this.seen.delete(effect.key);
  }

  /** Voids the text of the calls that are no longer in flight. */
  *dropUnless(isInFlight: (key: string) => boolean): Generator<RunEventBody> {
    for (const { effect } of this.withText) if (!isInFlight(effect.key)) yield* this.finish(effect, "");
  }

  private *catchUp(seen: Seen, text: string): Generator<RunEventBody> {
    if (seen.length > text.length || hashOf(text.slice(0, seen.length)) !== seen.hash) {
      yield* this.discard(seen);
    }
    if (seen.length < text.length) yield this.token(seen, text.slice(seen.length));
  }

  private *discard(seen: Seen): Generator<RunEventBody> {
    if (seen.length === 0) return;
    Object.assign(seen, { length: 0, hash: EMPTY });
    this.withText.delete(seen);
    yield { type: "tokens-voided", ...refOf(seen.effect.visit), call: seen.effect.key };
  }

  private token(seen: Seen, text: string): RunEventBody {
    const { key, visit } = seen.effect;
    seen.length += text.length;
    seen.hash = hashOf(text, seen.hash);
    this.latest = seen;
    this.withText.add(seen);
    return { type: "token", ...refOf(visit), call: key, text };
  }

  private of(effect: ModelEffect): Seen {
    let seen = this.seen.get(effect.key);
    if (!seen) {
      this.seen.set(effect.key, (seen = { effect, length: 0, hash: EMPTY, pieces: undefined, count: 0 }));
    }
    return seen;
  }
}
