import type { ComponentId } from "./common.js";
import type { FeatureImports } from "./features.js";
import type { Part } from "./parts.js";

/** The version of `.agboss/manifest.json`, and of the entries attached to classes. */
export const MANIFEST_FORMAT = 1;

/** Compiled classes hold their entry under `Symbol.for(ATTACHMENT_KEY)`, so built code needs no import for it. */
export const ATTACHMENT_KEY = "agboss.compiled";

export interface ManifestEntry {
  readonly part: Part;
  readonly hash: string;
  /** The hash of every part that this one was compiled against. A mismatch at startup is a stale build. */
  readonly builtAgainst: Readonly<Record<ComponentId, string>>;
  /** Covers the fields of the DTOs that the component takes and gives. */
  readonly schemaHash?: string;
  /** Covers the part and everything that it was compiled against: for a workflow, its flow and its prompts. */
  readonly configHash?: string;
  /** A workflow's `configHash` under each of its profiles. */
  readonly profileHashes?: Readonly<Record<string, string>>;
  /** Set only by hosts that emit code despite errors. */
  readonly errors?: readonly BuildError[];
}

export interface BuildError {
  readonly code: string;
  readonly message: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Manifest {
  readonly generator: "agboss";
  readonly format: typeof MANIFEST_FORMAT;
  /** Sorted by id. */
  readonly components: Readonly<Record<ComponentId, ManifestEntry>>;
}

/** What the transformer leaves on a class in place of its decorators. */
export interface Attachment extends FeatureImports {
  readonly format: number;
  /** The class's `ManifestEntry`, as JSON: an app parses only the entries that it reaches. */
  readonly entry: string;
  /** Evaluates the decorator's options: the classes they name, and the settings. */
  readonly options: () => unknown;
  /** Evaluates the classes named by the decorators of the class's members. */
  readonly links: () => readonly unknown[];
  /** For an application: what each of its environment files exports, by the environment's name. */
  readonly environments?: () => readonly (readonly [string, object])[];
}
