import type { ComponentId, Json } from "./common.js";

/** One file of an application's `environments` folder. Its values stay in that file. */
export interface EnvironmentPart {
  readonly name: string;
  /** The name of its source file. */
  readonly file: string;
  /** The process variables that the file itself names, sorted. */
  readonly variables: readonly string[];
}

/** The name that selects no profile. */
export const BASE_PROFILE = "base";

/** Model settings as a profile gives them. `reasoning` is a `ProfileReasoning`. */
export type ProfileSettings = Readonly<Record<string, Json>>;

export type ProfileReasoning = "modelDecides" | "off" | Readonly<Record<string, Json>>;

/** What one profile changes in one workflow. */
export interface ProfilePart {
  readonly name: string;
  readonly version: string;
  /** By section of the workflow's `defaults`. */
  readonly defaults: Readonly<Record<string, ProfileSettings>>;
  readonly settings: Readonly<Record<ComponentId, ProfileSettings>>;
  readonly prompts: Readonly<Record<ComponentId, { readonly prompt: string; readonly promptHash: string }>>;
}
