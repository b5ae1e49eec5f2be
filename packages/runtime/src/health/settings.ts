import { AgbossError } from "../errors/agboss-error.js";
import type { Linked, Links } from "../link/link.js";
import { DURATION } from "../settings/rules.js";

/** The compiler has checked the durations that are static. */
export function checkHealthSettings(links: Links): void {
  const { root } = links;
  if (root.part.kind !== "application") return;
  if (root.options.shutdownTimeout !== undefined) checkDuration(root, "shutdownTimeout");
  for (const id of root.part.healthChecks ?? []) checkDuration(links.get(id), "timeout");
}

function checkDuration({ part, options }: Linked, key: string): void {
  const [expected, isDuration] = DURATION;
  if (isDuration(options[key])) return;
  throw new AgbossError("setting.invalid", `\`${key}\` of ${part.className} must be ${expected}.`);
}
