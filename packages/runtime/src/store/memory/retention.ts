import { LinkedList, type ListLink } from "@agboss/core";

/** What a `Retention` notes on each of its items. */
export interface Retained<Item> {
  place: ListLink<Item> | undefined;
  /** It stays the same while the item has a place. */
  weight: number;
}

/** Forgets the oldest items beyond a count or a total weight. The newest always stays. */
export class Retention<Item extends Retained<Item>> {
  private readonly items = new LinkedList<Item>();
  private weight = 0;

  constructor(
    private readonly maxCount: number,
    private readonly maxWeight: number,
    private readonly forget: (item: Item) => void,
  ) {}

  add(item: Item): void {
    const { items } = this;
    item.place = items.add(item);
    this.weight += item.weight;
    while (items.size > 1 && (items.size > this.maxCount || this.weight > this.maxWeight)) {
      const oldest = items.oldest as Item;
      this.remove(oldest);
      this.forget(oldest);
    }
  }

  remove(item: Item): void {
    if (this.items.remove(item.place)) this.weight -= item.weight;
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
