import { BASE_PROFILE, isRecord, type ProfileReasoning, type ProfileSettings } from "@agboss/core";
import { AgbossError } from "../errors/agboss-error.js";
import type { Linked, Links } from "../link/link.js";
import { allWorkflows } from "../link/members.js";
import { Reasoning } from "../models/reasoning.js";

type Fields = Readonly<Record<string, unknown>>;

/** Gives each workflow that has the profile its version, hash and defaults. The others stay as they are. */
export function applyProfile(links: Links, name = BASE_PROFILE): void {
  if (name === BASE_PROFILE) return;
  const workflows = allWorkflows(links);
  const names = new Set(workflows.flatMap(({ part }) => part.profiles ?? []).map((one) => one.name));
  if (!names.has(name)) {
    throw new AgbossError(
      "profile.unknown",
      `No workflow of ${links.root.part.className} has the profile ${JSON.stringify(name)}. Its profiles are ${[BASE_PROFILE, ...[...names].sort()].join(", ")}.`,
    );
  }
  for (const { type, part, entry, options } of workflows) {
    const profile = part.profiles?.find((one) => one.name === name);
    if (!profile) continue;
    const defaults = isRecord(options.defaults) ? options.defaults : {};
    const sections = Object.entries(profile.defaults).map(
      ([key, settings]) => [key, overridden(defaults[key], settings)] as const,
    );
    links.replace({
      type,
      profile,
      part: { ...part, version: profile.version },
      entry: { ...entry, configHash: entry.profileHashes?.[name] ?? "" },
      options: { ...options, defaults: { ...defaults, ...Object.fromEntries(sections) } },
    });
  }
}

/** A component as one workflow runs it. Another workflow that shares it has its own profile, or none. */
export function profiled<Component extends Linked>(component: Component, { profile }: Linked): Component {
  if (!profile) return component;
  const { part, options } = component;
  return {
    ...component,
    part: { ...part, ...profile.prompts[part.id] },
    options: overridden(options, profile.settings[part.id] ?? {}),
  };
}

function overridden(given: unknown, { price, reasoning, ...plain }: ProfileSettings): Fields {
  const base = isRecord(given) ? given : {};
  // A price is that of one model.
  const kept = plain.model === undefined || plain.model === base.model ? base.price : undefined;
  return {
    ...base,
    ...plain,
    price: isRecord(price) ? { ...(isRecord(kept) && kept), ...price } : kept,
    ...(reasoning !== undefined && { reasoning: reasoningOf(reasoning as ProfileReasoning) }),
  };
}

function reasoningOf(given: ProfileReasoning): Reasoning {
  return typeof given === "string" ? Reasoning[given]() : Reasoning.on(given);
}
