import type { Offer, OfferedStart } from "./offer.js";

/** The starts under names that a protocol allows. A name that is taken gets a number. */
export function aliasesOf(
  { starts }: Offer,
  clean: (name: string) => string,
  reserved: readonly string[] = [],
): ReadonlyMap<string, OfferedStart> {
  const aliases = new Map<string, OfferedStart>();
  for (const start of starts) {
    const base = clean(start.name);
    let alias = base;
    for (let count = 2; aliases.has(alias) || reserved.includes(alias); count++) alias = `${base}-${count}`;
    aliases.set(alias, start);
  }
  return aliases;
}
