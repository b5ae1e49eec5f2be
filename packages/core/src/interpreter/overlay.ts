/** Up to this many entries, a search along a list beats hashing. */
const FEW = 6;

interface Cell<Key, Value> {
  readonly key: Key;
  value: Value;
  readonly next: Cell<Key, Value> | undefined;
}

/**
 * A map that falls back on another. A launch makes two for each branch, and most hold an entry or two, so the
 * entries are a plain list, which is indexed only once it grows.
 */
export class Overlay<Key, Value> {
  private newest: Cell<Key, Value> | undefined;
  private index: Map<Key, Cell<Key, Value>> | undefined;
  private size = 0;

  constructor(private readonly under?: Overlay<Key, Value>) {}

  get(key: Key): Value | undefined {
    const cell = this.cellOf(key);
    return cell ? cell.value : this.under?.get(key);
  }

  getOwn(key: Key): Value | undefined {
    return this.cellOf(key)?.value;
  }

  set(key: Key, value: Value): void {
    const cell = this.cellOf(key);
    if (cell) {
      cell.value = value;
      return;
    }
    this.newest = { key, value, next: this.newest };
    this.index?.set(key, this.newest);
    if (++this.size !== FEW) return;
    this.index = new Map();
    for (let one: Cell<Key, Value> | undefined = this.newest; one; one = one.next) {
      this.index.set(one.key, one);
    }
  }

  forEachOwn(visit: (key: Key, value: Value) => void): void {
    for (let cell = this.newest; cell; cell = cell.next) visit(cell.key, cell.value);
  }

  private cellOf(key: Key): Cell<Key, Value> | undefined {
    if (this.index) return this.index.get(key);
    let cell = this.newest;
    while (cell && cell.key !== key) cell = cell.next;
    return cell;
  }
}
