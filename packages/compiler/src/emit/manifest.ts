import {
  type ComponentId,
  isBuiltIn,
  type Manifest,
  MANIFEST_FORMAT,
  type ManifestEntry,
  type Part,
} from "@agboss/core";
import { compareText, type Components } from "../model/component.js";
import { closure } from "../model/digraph.js";
import { referencesOf } from "../model/references.js";
import { hashOf } from "./hash.js";

/** The project's components, and those of other packages that they use. */
export function manifestOf(components: Components): Manifest {
  const referenced = (id: ComponentId): ComponentId[] => {
    const part = components.get(id)?.part;
    return part ? referencesOf(part).filter((one) => components.get(one)) : [];
  };
  const own = components.own().map(({ part }) => part.id);
  const sealed = new Map<ComponentId, Omit<ManifestEntry, "builtAgainst">>();
  for (const id of [...closure(own, referenced)].sort(compareText)) {
    const component = components.get(id);
    if (component) sealed.set(id, component.published ?? seal(component.part));
  }

  const isDto = (id: ComponentId): boolean => !!components.ofKind(id, "dto");
  const entries = [...sealed].map(([id, entry]): [ComponentId, ManifestEntry] => {
    // A tool's schema holds its DTO's nested DTOs too, so they are followed all the way.
    const used = closure(referenced(id), (one) => (isDto(one) ? referenced(one) : []));
    const hashes = [...used].filter((one) => one !== id && !isBuiltIn(one)).sort(compareText);
    const builtAgainst = Object.fromEntries(hashes.map((one) => [one, sealed.get(one)?.hash ?? ""]));
    const fields = [...used].flatMap((one) => components.ofKind(one, "dto")?.part.fields ?? []);
    const configHash = hashOf(JSON.stringify([entry.hash, builtAgainst]));
    const profiles = entry.part.kind === "workflow" ? entry.part.profiles : undefined;
    const fingerprints = !isDto(id) && {
      schemaHash: hashOf(JSON.stringify(fields)),
      configHash,
      ...(profiles && {
        profileHashes: Object.fromEntries(
          profiles.map((one) => [one.name, hashOf(JSON.stringify([configHash, one]))]),
        ),
      }),
    };
    return [id, components.get(id)?.published ?? { ...entry, builtAgainst, ...fingerprints }];
  });
  return { generator: "agboss", format: MANIFEST_FORMAT, components: Object.fromEntries(entries) };
}

function seal(draft: Part): Omit<ManifestEntry, "builtAgainst"> {
  const part =
    draft.kind === "workflow" ? { ...draft, graphHash: hashOf(JSON.stringify(draft.graph)) } : draft;
  // Nothing is compiled against a profile, and adding one must not change the hash of runs without it.
  return { hash: hashOf(JSON.stringify({ ...part, profiles: undefined })), part };
}
