/** A map whose uses can be followed. */
export interface Table<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): void;
  all(): ReadonlyMap<Key, Value>;
}
