import { closest, listed } from "@agboss/compiler/light";

/** The name that was most likely meant: a near spelling, or the only one that holds what was typed. */
export function didYouMean(given: string, names: readonly string[]): string | undefined {
  const holding = names.filter((name) => name.includes(given.toLowerCase()));
  const meant = closest(given, names) ?? (holding.length === 1 ? holding[0] : undefined);
  return meant && `Did you mean "${meant}"?`;
}

/** The fix for a name that is not among the few that there are. */
export function suggestion(given: string, names: readonly string[]): string {
  const unique = [...new Set(names)];
  const choices = `Choose from: ${listed(unique, "or")}.`;
  return [didYouMean(given, unique), choices].filter(Boolean).join(" ");
}
