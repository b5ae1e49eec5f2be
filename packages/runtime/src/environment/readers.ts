import { AgbossError } from "../errors/agboss-error.js";
import { Secret } from "./secret.js";

export interface VariableReader<Value> {
  /** The variable has to be set, unless there is a default. An empty one counts as not set. */
  (name: string, options?: { readonly default?: Value }): Value;
  /** Gives `undefined` if the variable is not set. */
  readonly optional: (name: string) => Value | undefined;
}

export interface EnvReader extends VariableReader<string> {
  readonly integer: VariableReader<number>;
  /** `true`, `false`, `1` or `0`. */
  readonly flag: VariableReader<boolean>;
}

interface Format<Value = unknown> {
  readonly expected: string;
  /** Gives `undefined` for text of another format. */
  readonly parse: (text: string) => Value | undefined;
}

/** What a reader really returns. It stands in for the value until an app starts in its environment. */
export class Variable {
  constructor(
    readonly name: string,
    readonly format: Format,
    /** Absent if the variable is required. */
    readonly ifUnset?: { readonly value: unknown },
  ) {}

  [Symbol.toPrimitive](): never {
    throw new AgbossError(
      "environment.misplaced-reader",
      `${this.name} is read when the app starts, so it can only be the whole value of an environment's field.`,
    );
  }
}

const FLAGS = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

const TEXT: Format<string> = { expected: "text", parse: (text) => text };
const SECRET: Format<Secret> = { expected: "text", parse: (text) => new Secret(text) };
const INTEGER: Format<number> = {
  expected: "a whole number",
  parse: (text) => (/^\s*[+-]?\d+\s*$/.test(text) && Number.isSafeInteger(+text) ? +text : undefined),
};
const FLAG: Format<boolean> = {
  expected: "true, false, 1 or 0",
  parse: (text) => FLAGS.get(text.trim().toLowerCase()),
};

function readerOf<Value>(format: Format<Value>): VariableReader<Value> {
  const read = (name: string, { default: value }: { readonly default?: Value } = {}): Value =>
    new Variable(name, format, value === undefined ? undefined : { value }) as Value;
  const optional = (name: string): Value => new Variable(name, format, { value: undefined }) as Value;
  return Object.assign(read, { optional });
}

/** In an environment's file: the process variable of that name, read when an app starts in that environment. */
export const env: EnvReader = Object.assign(readerOf(TEXT), {
  integer: readerOf(INTEGER),
  flag: readerOf(FLAG),
});

/** As `env`, for a value that must not be shown. It has no default. */
export function secret(name: string): Secret {
  return new Variable(name, SECRET) as unknown as Secret;
}
