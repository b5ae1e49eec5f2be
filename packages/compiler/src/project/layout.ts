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
