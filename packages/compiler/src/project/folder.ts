import { readdirSync } from "node:fs";

/** The names in a folder, sorted, without the hidden ones. Nothing, if the path is not a folder. */
export function namesIn(folder: string): string[] | undefined {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith("."))
      .sort();
  } catch {
    return undefined;
  }
}
