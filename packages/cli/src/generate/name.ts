import { kebabCase } from "@agboss/compiler/light";
import { UsageError } from "../failure.js";

const KEBAB_CASE = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;
/** Providers refuse a tool with a longer name. */
export const MAX_LENGTH = 64;

/** The forms of one name, shown here for `late-fee-agent`. */
export interface Name {
  readonly full: string;
  /** `late-fee` */
  readonly stem: string;
  /** `agent` */
  readonly suffix: string;
  /** `LateFeeAgent` */
  readonly className: string;
  /** `late-fee.agent` */
  readonly file: string;
  /** `late fee` */
  readonly words: string;
}

export function nameOf(stem: string, suffix: string): Name {
  const full = `${stem}-${suffix}`;
  const words = stem.replaceAll("-", " ");
  return { full, stem, suffix, className: pascalCase(full), file: `${stem}.${suffix}`, words };
}

export function readName(given: string, kind: string, otherSuffixes: readonly string[] = []): Name {
  if (!KEBAB_CASE.test(given) || given === kind) {
    const better = kebabCase(given);
    const example = KEBAB_CASE.test(better) && better !== kind ? better : `billing-${kind}`;
    throw new UsageError(`${JSON.stringify(given)} cannot be the name of the new ${kind}.`, {
      fix: `Use lower-case words joined by hyphens, beginning with a letter, such as ${example}.`,
    });
  }
  const suffix = [kind, ...otherSuffixes].find((one) => given.endsWith(`-${one}`));
  const name = suffix ? nameOf(given.slice(0, -suffix.length - 1), suffix) : nameOf(given, kind);
  if (name.full.length > MAX_LENGTH) {
    throw new UsageError(`The name has ${name.full.length} characters.`, {
      fix: `Use at most ${MAX_LENGTH}.`,
    });
  }
  return name;
}

export function pascalCase(kebab: string): string {
  return kebab.replace(/(?:^|-)(.)/g, (_match, letter: string) => letter.toUpperCase());
}

/** Adds a number to a name that has been given out. */
export function uniqueNames(): (name: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted}${count}`;
    taken.add(name);
    return name;
  };
}
