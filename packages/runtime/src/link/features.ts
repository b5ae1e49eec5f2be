import { type Feature, type FeatureImports, featuresNeededBy, known } from "@agboss/core";
import type * as channels from "../compiled/channels.js";
import type * as checks from "../compiled/checks.js";
import type * as context from "../compiled/context.js";
import type * as deciders from "../compiled/deciders.js";
import type * as knowledge from "../compiled/knowledge.js";
import type * as masking from "../compiled/masking.js";
import type * as memory from "../compiled/memory.js";
import type * as observers from "../compiled/observers.js";
import { AgbossError } from "../errors/agboss-error.js";
import { attachmentOf } from "./attachment.js";
import type { Links } from "./link.js";

interface Modules {
  readonly channels: typeof channels;
  readonly checks: typeof checks;
  readonly context: typeof context;
  readonly deciders: typeof deciders;
  readonly knowledge: typeof knowledge;
  readonly masking: typeof masking;
  readonly memory: typeof memory;
  readonly observers: typeof observers;
}

/**
 * The modules of `compiled/` that an app has loaded. Nothing else may import a value from them, or from what only they
 * lead to: that would put it in every app.
 */
export type Features = { readonly [Name in Feature]?: Modules[Name] };

/** Loads what the app's classes need, and what its providers bring. */
export async function loadFeatures(links: Links, brought: FeatureImports = {}): Promise<Features> {
  const parts = links.parts();
  // The root comes first. A library may have a copy of agboss of its own.
  const importers = [brought, ...parts.map(({ id }) => attachmentOf(links.get(id).type))];
  const names = new Set([...featuresNeededBy(parts), ...(Object.keys(brought) as Feature[])]);
  const loading = [...names].map(async (name) => {
    const load = importers.find((one) => one?.[name])?.[name];
    return [name, await (load ? load() : loadUnseen(name))] as const;
  });
  return Object.fromEntries(await Promise.all(loading));
}

/** A feature that the class at work is known to need. */
export function featureOf<Name extends Feature>(
  { features }: { readonly features: Features },
  name: Name,
): NonNullable<Features[Name]> {
  return known(features[name] ?? undefined, `the feature "${name}"`);
}

/**
 * For classes that an earlier version built. No bundler can follow this import. It is relative, since from a bundle the
 * package's name would lead to a second copy of every class.
 */
async function loadUnseen(name: Feature): Promise<unknown> {
  const path = `../compiled/${name}.js`;
  try {
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ path)) as unknown;
  } catch (cause) {
    throw new AgbossError(
      "app.stale-build",
      `The app needs agboss/compiled/${name}, but was bundled from the output of an earlier agboss, which does not import it. Build the whole project again, and then bundle it.`,
      { cause },
    );
  }
}
