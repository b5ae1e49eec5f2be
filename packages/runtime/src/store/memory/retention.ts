interface Link<Item> {
  readonly item: Item;
  readonly weight: number;
  older: Link<Item> | undefined;
  newer: Link<Item> | undefined;
}

/** Forgets the oldest items beyond a count or a total weight. The newest always stays. */
export class Retention<Item> {
  // A list, because finding the first key of a Map that is emptied from the front takes ever longer.
  private readonly links = new Map<Item, Link<Item>>();
  private oldest: Link<Item> | undefined;
  private newest: Link<Item> | undefined;
  private weight = 0;

  constructor(
    private readonly maxCount: number,
    private readonly maxWeight: number,
    private readonly forget: (item: Item) => void,
  ) {}

  has(item: Item): boolean {
    return this.links.has(item);
  }

  add(item: Item, weight: number): void {
    const link: Link<Item> = { item, weight, older: this.newest, newer: undefined };
    if (this.newest) this.newest.newer = link;
    this.newest = link;
    this.oldest ??= link;
    this.links.set(item, link);
    this.weight += weight;
    while (this.oldest !== link && (this.links.size > this.maxCount || this.weight > this.maxWeight)) {
      const forgotten = this.oldest.item;
      this.remove(forgotten);
      this.forget(forgotten);
    }
  }

  remove(item: Item): void {
    const link = this.links.get(item);
    if (!link) return;
    this.links.delete(item);
    this.weight -= link.weight;
    if (link.older) link.older.newer = link.newer;
    else this.oldest = link.newer;
    if (link.newer) link.newer.older = link.older;
    else this.newest = link.older;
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
