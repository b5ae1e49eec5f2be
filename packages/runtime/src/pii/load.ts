import type { Links } from "../link/link.js";
import type { Privacy } from "./privacy.js";

/** Only an app with a policy or a masked field loads the detectors. */
export async function loadPrivacy(links: Links): Promise<typeof Privacy | undefined> {
  const isNeeded = links
    .parts()
    .some(
      (part) =>
        part.kind === "piiPolicy" || (part.kind === "dto" && part.fields.some(({ masking }) => masking)),
    );
  return isNeeded ? (await import("./privacy.js")).Privacy : undefined;
}
