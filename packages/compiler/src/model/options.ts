import type { Code } from "../diagnostics/catalogue/index.js";
import { closest, listed } from "../diagnostics/wording.js";
import { Expect } from "./expect.js";
import type { Span } from "./span.js";
import type { Value, ValueOf } from "./value.js";

export interface OptionRules {
  /** What takes the options, for messages: `@Agent`, `toParallelAgents`. */
  readonly subject: string;
  readonly known: readonly string[];
  /** Options that are reported as not supported, and not as unknown. */
  readonly unbuilt?: readonly string[];
  /** The code for a value that has to be static and is not. */
  readonly dynamicCode?: Code;
}

/** An options object. An option that it does not know is an error, so none is ever ignored. */
export class Options {
  private readonly properties: ValueOf<"object">["properties"] = new Map();
  /** The object itself could not be read, so a missing option is no further mistake. */
  readonly isUnreadable: boolean = false;
  hasUnknownKey = false;

  constructor(
    private readonly expect: Expect,
    value: Value | undefined,
    private readonly at: Span,
    private readonly rules: OptionRules,
  ) {
    if (value?.kind === "object") {
      this.properties = value.properties;
      this.rejectUnknownKeys();
    } else if (value && !(value.kind === "literal" && value.value === undefined)) {
      this.isUnreadable = true;
      expect.wrong(value, `The options of ${rules.subject}`, "an object");
    }
  }

  /** The option's value, static or not. `undefined` counts as left out. */
  get(key: string): Value | undefined {
    const value = this.properties.get(key)?.value;
    return value?.kind === "literal" && value.value === undefined ? undefined : value;
  }

  keySpan(key: string): Span {
    return this.properties.get(key)?.key ?? this.at;
  }

  require(key: string): Value | undefined {
    const value = this.get(key);
    const isMisspelt = [...this.properties.keys()].some((one) => this.meantBy(one) === key);
    if (!value && !this.isUnreadable && !isMisspelt) {
      this.expect.report("option.missing", this.at, `${this.rules.subject} needs \`${key}\`.`, {
        fix: `Add \`${key}\` to its options.`,
      });
    }
    return value;
  }

  text(key: string): string | undefined {
    const value = this.get(key);
    return value && this.expect.text(value, `\`${key}\``);
  }

  flag(key: string): boolean | undefined {
    const value = this.get(key);
    return value && this.expect.flag(value, `\`${key}\``);
  }

  number(key: string): number | undefined {
    const value = this.get(key);
    return value && this.expect.number(value, `\`${key}\``);
  }

  integer(key: string, min: number): number | undefined {
    const value = this.get(key);
    return value && this.expect.integer(value, `\`${key}\``, min);
  }

  oneOf<const Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const value = this.get(key);
    return value && this.expect.oneOf(value, `\`${key}\``, choices);
  }

  duration(key: string): number | undefined {
    const value = this.get(key);
    return value && this.expect.duration(value, `\`${key}\``);
  }

  list(key: string): readonly Value[] {
    const value = this.get(key);
    return value ? this.expect.list(value, `\`${key}\``) : [];
  }

  /** Reports an option that is known, but has no effect in this use. */
  forbid(key: string, why: string): void {
    if (!this.get(key)) return;
    this.expect.report("option.no-effect", this.keySpan(key), `\`${key}\` has no effect ${why}.`, {
      fix: `Remove \`${key}\`.`,
    });
  }

  private meantBy(key: string): string | undefined {
    const { known, unbuilt } = this.rules;
    if (known.includes(key) || unbuilt?.includes(key)) return undefined;
    return closest(
      key,
      known.filter((one) => !this.properties.has(one)),
    );
  }

  private rejectUnknownKeys(): void {
    const { subject, known, unbuilt } = this.rules;
    for (const [key, { key: span }] of this.properties) {
      if (known.includes(key)) continue;
      if (unbuilt?.includes(key)) {
        this.expect.report("option.not-built", span, `\`${key}\` on ${subject} is not supported yet.`);
        continue;
      }
      this.hasUnknownKey = true;
      const meant = this.meantBy(key);
      this.expect.report("option.unknown", span, `${subject} has no option \`${key}\`.`, {
        fix: meant ? `Did you mean \`${meant}\`?` : `Its options are ${listed(known)}.`,
        ...(meant && { edit: { title: `Change to \`${meant}\``, span, text: meant } }),
      });
    }
  }
}
