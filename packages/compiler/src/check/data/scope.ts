// The rules of scope, for one path at a time.

/** A set of slots, one bit each. */
export type Slots = bigint;

export function slotsOf(indexes: Iterable<number>): Slots {
  let slots = 0n;
  for (const index of indexes) slots |= 1n << BigInt(index);
  return slots;
}

export function has(slots: Slots, index: number): boolean {
  return ((slots >> BigInt(index)) & 1n) === 1n;
}

/** One value that an edge puts into the scope. */
export interface Put {
  readonly slots: readonly number[];
  /** What its step read. */
  readonly builtFrom: readonly number[];
  readonly about: readonly number[];
  /** The slots that the same step fills on this edge. Their change does not outdate this value. */
  readonly own: Slots;
  /** What happens when the value may not come: its slot is emptied, or keeps what it had. */
  readonly otherwise?: "empties" | "keeps";
  /** A branch's item hides an outer value of its shape, without being a new version of it. */
  readonly isLent?: boolean;
  /** On some way through its branch, the value is out of date before it reaches the join. */
  readonly isStale?: boolean;
}

/** What one slot holds on one path: what a fresh value is built from, or that it is out of date. */
export type Content = Slots | "stale";
export type Contents = ReadonlyMap<number, Content>;

/** The scope after an edge: one outcome for each choice of the values that may not come. */
export function* outcomesOf(
  before: Contents,
  all: readonly Put[],
  relevant: Slots,
  tracksAge: boolean,
): Generator<Contents> {
  const puts = all.filter(({ slots }) => slotsOf(slots) & relevant);
  const unsure = puts.filter(({ otherwise }) => otherwise);
  for (let choice = 0n; choice < 1n << BigInt(unsure.length); choice++) {
    const skipped = unsure.filter((_put, index) => has(choice, index));
    const coming = puts.filter((put) => !skipped.includes(put));
    const contents = tracksAge
      ? aged(before, coming)
      : new Map([...before, ...coming.flatMap(({ slots }) => slots.map((slot) => [slot, 0n] as const))]);
    for (const { slots, otherwise } of skipped) {
      if (otherwise === "empties") for (const slot of slots) contents.delete(slot);
    }
    yield contents;
  }
}

/** Writes values, and outdates whatever was built from the ones that they replace. */
function aged(before: Contents, puts: readonly Put[]): Map<number, Content> {
  const written = slotsOf(puts.flatMap(({ slots, isLent }) => (isLent ? [] : slots)));
  const after = new Map(before);
  for (const [slot, content] of before) {
    if (content !== "stale" && content & written) after.set(slot, "stale");
  }

  // A value keeps no link to what its own write outdates; that is what makes a draft, notes, redraft loop sound.
  const linksTo = (sources: readonly number[], contents: Contents, own: Slots): Slots =>
    sources.reduce((links, slot) => {
      const content = contents.get(slot);
      const isLinked = content !== undefined && content !== "stale" && !(content & own);
      return isLinked ? links | content | slotsOf([slot]) : links;
    }, 0n) & ~own;

  for (const { slots, builtFrom, own, isStale } of puts) {
    const links = linksTo(builtFrom, before, own & written);
    for (const slot of slots) after.set(slot, isStale || links & written ? "stale" : links);
  }
  for (const { slots, about } of puts) {
    const links = linksTo(about, after, slotsOf(slots));
    for (const slot of slots) {
      const content = after.get(slot);
      if (typeof content === "bigint") after.set(slot, content | links);
    }
  }
  return after;
}
