import { MAX_DELAY_MS } from "./timers.js";

/** Throws a `TypeError` for an option that is unknown, or that is a number by its name and not a usable one. */
export function checkOptions(owner: string, options: object, known: readonly string[]): void {
  for (const [key, value] of Object.entries(options) as [string, unknown][]) {
    if (!known.includes(key)) {
      throw new TypeError(`${owner} has no option \`${key}\`. It takes ${known.join(", ")}.`);
    }
    const least = leastOf(key);
    if (least === undefined || value === undefined) continue;
    if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > MAX_DELAY_MS) {
      throw new TypeError(`\`${key}\` of ${owner} must be a whole number from ${least} to ${MAX_DELAY_MS}.`);
    }
  }
}

function leastOf(key: string): number | undefined {
  if (["drainMs", "graceMs", "maxReconnects"].includes(key)) return 0;
  return /^max[A-Z]|Ms$/.test(key) ? 1 : undefined;
}
