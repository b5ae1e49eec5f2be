import { existsSync, readdirSync } from "node:fs";

/** The names in a folder, sorted, without the hidden ones. Nothing, if the path is not a folder. */
export function namesIn(folder: string): string[] | undefined {
  // Most projects lack the folders that are asked for, and an exception is slow.
  if (!existsSync(folder)) return undefined;
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith("."))
      .sort();
  } catch {
    return undefined;
  }
}
