import type { Code } from "../diagnostics/catalogue/index.js";
import type { Report } from "../diagnostics/finding.js";
import { listed } from "../diagnostics/wording.js";
import { type OptionRules, Options } from "./options.js";
import type { Span } from "./span.js";
import { describe, extentOf, isCall, type Value, type ValueOf } from "./value.js";

const MILLISECONDS: Readonly<Record<string, number>> = {
  milliseconds: 1,
  seconds: 1e3,
  minutes: 6e4,
  hours: 3.6e6,
  days: 8.64e7,
};

/** Takes values apart, and reports the ones that are not static or not of the kind expected. */
export class Expect {
  /** Whether anything was reported through it, or through options nested in it. */
  failed = false;

  constructor(
    private readonly sink: Report,
    private readonly dynamicCode: Code = "component.dynamic-options",
  ) {}

  /** Returns `undefined`, so that a reader can return it in place of the value that it could not read. */
  readonly report = (...finding: Parameters<Report>): undefined => {
    this.failed = true;
    this.sink(...finding);
  };

  /** Returns whether the value is known; reports it if not. */
  isStatic(value: Value, what: string, fix?: string): boolean {
    if (value.kind !== "unknown") return true;
    const { span, cause, reason, unresolved } = value;
    const isElsewhere = cause.file !== span.file || cause.start < span.start || cause.end > span.end;
    this.report(
      unresolved ? "source.unresolved-name" : this.dynamicCode,
      span,
      `${what} cannot be read at build time: ${reason}.`,
      {
        ...(isElsewhere && { related: [{ span: cause, message: "It depends on this." }] }),
        ...(fix !== undefined && !unresolved && { fix }),
      },
    );
    return false;
  }

  /** Reports a value of the wrong kind. */
  wrong(value: Value, what: string, expected: string, code: Code = "option.invalid"): undefined {
    if (this.isStatic(value, what)) {
      this.report(code, extentOf(value), `${what} must be ${expected}, but is ${describe(value)}.`);
    }
    return undefined;
  }

  text(value: Value, what: string): string | undefined {
    if (value.kind === "literal" && typeof value.value === "string") return value.value;
    return this.wrong(value, what, "a string");
  }

  flag(value: Value, what: string): boolean | undefined {
    if (value.kind === "literal" && typeof value.value === "boolean") return value.value;
    return this.wrong(value, what, "true or false");
  }

  number(value: Value, what: string): number | undefined {
    const number = numberOf(value);
    return number !== undefined && Number.isFinite(number)
      ? number
      : this.wrong(value, what, "a finite number");
  }

  integer(value: Value, what: string, min: number): number | undefined {
    const number = numberOf(value);
    if (number !== undefined && Number.isSafeInteger(number) && number >= min) return number;
    return this.wrong(value, what, `a whole number, ${min} or more`);
  }

  oneOf<const Choice extends string>(
    value: Value,
    what: string,
    choices: readonly Choice[],
  ): Choice | undefined {
    const choice = choices.find((one) => value.kind === "literal" && value.value === one);
    return (
      choice ??
      this.wrong(
        value,
        what,
        listed(
          choices.map((one) => `"${one}"`),
          "or",
        ),
      )
    );
  }

  /** A call of `seconds` or its kin, in milliseconds. */
  duration(value: Value, what: string): number | undefined {
    const [unit, factor] = Object.entries(MILLISECONDS).find(([name]) => isCall(value, name)) ?? [];
    const amount = value.kind === "call" ? value.args[0] : undefined;
    if (!amount || !factor) return this.wrong(value, what, "a duration such as seconds(30)");
    const count = numberOf(amount);
    if (count !== undefined && count > 0 && Number.isFinite(count)) return count * factor;
    return this.wrong(amount, `The argument of ${unit ?? ""}`, "a number above 0");
  }

  list(value: Value, what: string): readonly Value[] {
    if (value.kind === "array") return value.items;
    this.wrong(value, what, "a list");
    return [];
  }

  class(value: Value, what: string, code?: Code): ValueOf<"class"> | undefined {
    return value.kind === "class" ? value : this.wrong(value, what, "a class", code);
  }

  /** Reads an options object; `at` is underlined when it, or a required option, is missing. */
  options(value: Value | undefined, at: Span, rules: OptionRules): Options {
    return new Options(this, value, at, rules);
  }
}

export function numberOf(value: Value | undefined): number | undefined {
  return value?.kind === "literal" && typeof value.value === "number" ? value.value : undefined;
}
