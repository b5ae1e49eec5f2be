/** An item's place in a `LinkedList`. */
export interface ListLink<Item> {
  readonly item: Item;
  older: ListLink<Item> | undefined;
  newer: ListLink<Item> | undefined;
}

/** A set in the order of adding, for items that come and go often. A `Set` would hash each, and keep rebuilding its table. */
export class LinkedList<Item> {
  size = 0;
  private first: ListLink<Item> | undefined;
  private last: ListLink<Item> | undefined;

  get oldest(): Item | undefined {
    return this.first?.item;
  }

  add(item: Item): ListLink<Item> {
    const link: ListLink<Item> = { item, older: this.last, newer: undefined };
    if (this.last) this.last.newer = link;
    else this.first = link;
    this.size++;
    return (this.last = link);
  }

  /** Returns false if it is removed already. */
  remove(link: ListLink<Item> | undefined): boolean {
    if (!link || (!link.older && link !== this.first)) return false;
    const { older, newer } = link;
    if (older) older.newer = newer;
    else this.first = newer;
    if (newer) newer.older = older;
    else this.last = older;
    link.older = link.newer = undefined;
    this.size--;
    return true;
  }

  /** A copy, oldest first. */
  values(): Item[] {
    const items: Item[] = [];
    for (let link = this.first; link; link = link.newer) items.push(link.item);
    return items;
  }
}
