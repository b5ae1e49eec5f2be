import { existsSync, type FSWatcher, readdirSync, watch } from "node:fs";
import { posix } from "node:path";
import type { Snapshot } from "../project/snapshot.js";

/** An editor saves in several steps, and a checkout changes many files: one look follows the last of them. */
const QUIET_MS = 50;
/** How often to look where the system refuses to watch, as it does when it runs out of watches. */
const POLL_MS = 1000;

/**
 * Calls back once, when what a compilation read is no longer so. It watches folders, never files, so that it sees
 * a file appear or be replaced. An event only prompts a look at the contents, so a build's own output is no change.
 * Returns a function that stops it.
 */
export function whenStale(snapshots: readonly Snapshot[], onStale: () => void): () => void {
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;
  const stop = (): void => {
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
  };
  const lookIn = (milliseconds: number): void => {
    clearTimeout(timer);
    timer = setTimeout(look, milliseconds);
  };
  const look = (): void => {
    // Folders come and go, so they are watched afresh: before the look, so that no change falls between the two.
    stop();
    watchers = foldersOf(snapshots).flatMap((folder) => {
      try {
        return watch(folder, () => lookIn(QUIET_MS)).on("error", () => lookIn(POLL_MS));
      } catch {
        lookIn(POLL_MS);
        return [];
      }
    });
    if (snapshots.every((snapshot) => snapshot.isCurrent())) return;
    stop();
    onStale();
  };
  lookIn(0);
  return stop;
}

function foldersOf(snapshots: readonly Snapshot[]): string[] {
  const folders = new Set<string>();
  const addNearest = (folder: string): void => {
    if (folders.has(folder)) return;
    if (existsSync(folder)) folders.add(folder);
    else if (posix.dirname(folder) !== folder) addNearest(posix.dirname(folder));
  };
  for (const snapshot of snapshots) {
    for (const path of snapshot.files) addNearest(posix.dirname(path));
    for (const [folder, isDeep] of snapshot.folders) {
      for (const one of [folder, ...(isDeep ? subfoldersOf(folder) : [])]) addNearest(one);
    }
  }
  return [...folders];
}

function subfoldersOf(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith(".") && entry.name !== "node_modules")
      .flatMap(({ name }) => [`${folder}/${name}`, ...subfoldersOf(`${folder}/${name}`)]);
  } catch {
    // The folder has just been removed, which its parent's watcher reports.
    return [];
  }
}
