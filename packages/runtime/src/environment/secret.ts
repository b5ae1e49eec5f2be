const MASK = "***";

/** Text that stays out of JSON, strings, logs and copies. */
export class Secret {
  /** All that `structuredClone` and a spread find. */
  private readonly value = MASK;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
    Object.freeze(this);
  }

  reveal(): string {
    return this.#text;
  }

  toString(): string {
    return this.value;
  }

  toJSON(): string {
    return this.value;
  }

  static {
    Object.defineProperty(this.prototype, Symbol.for("nodejs.util.inspect.custom"), { value: () => MASK });
  }
}
