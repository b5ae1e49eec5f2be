import { isRecord } from "@agboss/core";
import { AgbossError } from "./agboss-error.js";

/** Rejects an options object with a key that would otherwise be ignored. */
export function checkOptionKeys(
  subject: string,
  options: unknown,
  known: readonly string[],
  unbuilt: readonly string[] = [],
): void {
  if (!isRecord(options)) {
    throw new AgbossError(
      "option.invalid",
      `The options of ${subject} must be an object with ${known.join(", ")}.`,
    );
  }
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined || known.includes(key)) continue;
    throw unbuilt.includes(key)
      ? new AgbossError("option.not-built", `\`${key}\` on ${subject} is not supported yet.`)
      : new AgbossError(
          "option.unknown",
          `${subject} has no option \`${key}\`. Its options are ${known.join(", ")}.`,
        );
  }
}
