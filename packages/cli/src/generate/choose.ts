import { closest, listed } from "@agboss/compiler/light";
import { UsageError } from "../failure.js";

const KIND_SUFFIX =
  /-(workflow-start|workflow-finish|workflow-pause|workflow|agent|router|action|pause|tool)$/;

/** The candidate that an option names, with or without its kind. `what` completes "It names no …". */
export function named<Candidate extends { readonly name: string }>(
  candidates: readonly Candidate[],
  option: string,
  given: string,
  what: string,
): Candidate {
  const exact = candidates.find(({ name }) => name === given);
  const [short, second] = candidates.filter(({ name }) => name.replace(KIND_SUFFIX, "") === given);
  const found = exact ?? (second ? undefined : short);
  if (found) return found;
  const names = [...new Set(candidates.map(({ name }) => name))];
  const meant = closest(given, names);
  throw new UsageError(`--${option} ${JSON.stringify(given)} names no ${what}.`, {
    fix: meant
      ? `Did you mean ${meant}?`
      : names.length > 0
        ? `Use ${listed(names, "or")}.`
        : `Leave --${option} out.`,
  });
}
