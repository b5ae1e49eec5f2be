import type { ProjectLocation } from "./locate.js";

/** Beside the tsconfig file. Everything in it can be deleted and built again. */
export const OUTPUT_FOLDER = ".agboss";
export const TYPES_FILE = `${OUTPUT_FOLDER}/types.d.ts`;
export const MANIFEST_FILE = `${OUTPUT_FOLDER}/manifest.json`;
export const SCHEMAS_FOLDER = `${OUTPUT_FOLDER}/schemas`;

/** What the last build read and wrote, so that a command can tell whether it must build. */
export function recordFileOf({ directory, configFile }: ProjectLocation): string {
  const name = configFile.slice(directory.length + 1);
  return `${directory}/${OUTPUT_FOLDER}/build${name === "tsconfig.json" ? ".json" : `.${name}`}`;
}

/** Beside the tsconfig file, with a folder for each workflow. */
export const PROFILES_FOLDER = "profiles";

/** Beside an application's file. */
export const ENVIRONMENTS_FOLDER = "environments";

/** The environment that a file of that folder gives, if any, and the name of the file that is emitted for it. */
export function environmentFileOf(file: string): { name: string; emitted: string } | undefined {
  const [, name] = /^(.+)\.environment\.[cm]?ts$/.exec(file) ?? [];
  return name === undefined ? undefined : { name, emitted: file.replace(/ts$/, "js") };
}
