import { MASKING_MODULE, needsMasking } from "@agboss/core";
import { attachmentOf } from "../link/attachment.js";
import type { Links } from "../link/link.js";
import type { Privacy } from "./privacy.js";

/** Only an app with a policy or a masked field loads the detectors, and only its own classes name them. */
export async function loadPrivacy(links: Links): Promise<typeof Privacy | undefined> {
  const needing = links.parts().filter(needsMasking);
  if (needing.length === 0) return undefined;
  const load = needing.map(({ id }) => attachmentOf(links.get(id).type)?.masking).find((one) => one);
  return ((await (load ?? loadUnseen)()) as { readonly Privacy: typeof Privacy }).Privacy;
}

/** For classes that an earlier version built. No bundler can follow this import. */
function loadUnseen(module: string = MASKING_MODULE): Promise<unknown> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ module);
}
