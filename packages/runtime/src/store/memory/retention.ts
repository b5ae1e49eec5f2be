/** An item's place in a `Retention`. */
export interface Place<Item> {
  readonly item: Item;
  readonly weight: number;
  older: Place<Item> | undefined;
  newer: Place<Item> | undefined;
}

/** Forgets the oldest items beyond a count or a total weight. The newest always stays. */
export class Retention<Item extends { place: Place<Item> | undefined }> {
  private oldest: Place<Item> | undefined;
  private newest: Place<Item> | undefined;
  private count = 0;
  private weight = 0;

  constructor(
    private readonly maxCount: number,
    private readonly maxWeight: number,
    private readonly forget: (item: Item) => void,
  ) {}

  add(item: Item, weight: number): void {
    const place: Place<Item> = { item, weight, older: this.newest, newer: undefined };
    if (this.newest) this.newest.newer = place;
    this.newest = item.place = place;
    this.oldest ??= place;
    this.count++;
    this.weight += weight;
    while (this.oldest !== place && (this.count > this.maxCount || this.weight > this.maxWeight)) {
      const forgotten = this.oldest.item;
      this.remove(forgotten);
      this.forget(forgotten);
    }
  }

  remove(item: Item): void {
    const { place } = item;
    if (!place) return;
    item.place = undefined;
    this.count--;
    this.weight -= place.weight;
    if (place.older) place.older.newer = place.newer;
    else this.oldest = place.newer;
    if (place.newer) place.newer.older = place.older;
    else this.newest = place.older;
    // What is dropped must not keep its neighbours from being collected young.
    place.older = place.newer = undefined;
  }
}

/** Roughly the bytes that plain data takes. */
export function weigh(value: unknown): number {
  if (typeof value === "string") return 16 + value.length;
  if (typeof value !== "object" || value === null) return 8;
  let weight = 32;
  if (Array.isArray(value)) for (const item of value) weight += weigh(item);
  else for (const key in value) weight += weigh((value as Record<string, unknown>)[key]);
  return weight;
}
