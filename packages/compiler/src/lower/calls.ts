import { chainOf, type Value, type ValueOf } from "../model/value.js";

export type Call = ValueOf<"call">;

/** The calls of one path, taken from the front. */
export class Calls {
  private at = 0;

  private constructor(private readonly calls: readonly Call[]) {}

  /** Returns `undefined` unless the value is a chain that begins with one of the functions named. */
  static from(value: Value, heads: readonly string[]): { head: Call; rest: Calls } | undefined {
    const [head, ...rest] = value.kind === "call" ? chainOf(value) : [];
    return head && !head.receiver && heads.includes(head.name) ? { head, rest: new Calls(rest) } : undefined;
  }

  peek(): Call | undefined {
    return this.calls[this.at];
  }

  /** The first call ahead that has none of these names. */
  peekPast(...names: string[]): Call | undefined {
    let at = this.at;
    while (names.includes(this.calls[at]?.name ?? "")) at++;
    return this.calls[at];
  }

  take(): Call | undefined {
    return this.calls[this.at++];
  }

  takeAll(name: string): Call[] {
    const from = this.at;
    while (this.peek()?.name === name) this.at++;
    return this.calls.slice(from, this.at);
  }
}
