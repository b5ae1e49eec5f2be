import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/**
 * Leaves a file alone if it already has this text, so that watchers stay quiet. Otherwise it is replaced in one
 * step, so that no reader sees half of it. Returns whether it wrote.
 */
export function writeIfChanged(path: string, text: string): boolean {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return false;
  mkdirSync(dirname(path), { recursive: true });
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, text);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
  return true;
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

/** Removes the JSON files of a folder that are no longer wanted. */
export function prune(folder: string, wanted: ReadonlyMap<string, unknown>): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (name.endsWith(".json") && !wanted.has(`${folder}/${name}`)) {
      rmSync(`${folder}/${name}`, { force: true });
    }
  }
}
