/** Up to this many entries, a search along a list beats an index. */
const FEW = 6;

export interface Cell<Value> {
  readonly key: number;
  value: Value;
  readonly next: Cell<Value> | undefined;
}

/**
 * A map by a node's or a slot's number, which falls back on another. A launch makes two for each branch, and most
 * hold an entry or two, so the entries are a plain list, which is indexed only once it grows.
 */
export class Overlay<Value> {
  /** The start of its own entries. */
  newest: Cell<Value> | undefined;
  private index: (Cell<Value> | undefined)[] | undefined;
  private size = 0;

  constructor(private readonly under?: Overlay<Value>) {}

  get(key: number): Value | undefined {
    const cell = this.cellOf(key);
    return cell ? cell.value : this.under?.get(key);
  }

  getOwn(key: number): Value | undefined {
    return this.cellOf(key)?.value;
  }

  set(key: number, value: Value): void {
    const cell = this.cellOf(key);
    if (cell) {
      cell.value = value;
      return;
    }
    this.newest = { key, value, next: this.newest };
    if (this.index) this.index[key] = this.newest;
    else if (++this.size === FEW) this.makeIndex();
  }

  /** Takes over the other's own entries. */
  adopt(other: Overlay<Value>): void {
    for (let cell = other.newest; cell; cell = cell.next) this.set(cell.key, cell.value);
  }

  private makeIndex(): void {
    this.index = [];
    for (let cell = this.newest; cell; cell = cell.next) this.index[cell.key] = cell;
  }

  private cellOf(key: number): Cell<Value> | undefined {
    if (this.index) return this.index[key];
    let cell = this.newest;
    while (cell && cell.key !== key) cell = cell.next;
    return cell;
  }
}
