import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { CommandError } from "../failure.js";
import { stdout } from "../terminal/output.js";
import { shownPath } from "../terminal/paths.js";
import { printableLine } from "../terminal/printable.js";

export interface FileChange {
  readonly path: string;
  readonly content: string | Uint8Array;
}

/** Refuses a file that has a folder in its place, or a file in the place of one of its folders. */
export function checkPlaces(changes: readonly Pick<FileChange, "path">[]): void {
  for (const { path } of changes) {
    let nearest = path;
    while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
    const isFolder = statSync(nearest, { throwIfNoEntry: false })?.isDirectory() ?? true;
    if (isFolder === (nearest !== path)) continue;
    throw new CommandError(
      isFolder
        ? `${shownPath(path)} is a folder, where a file has to go.`
        : `${shownPath(nearest)} is a file, where a folder has to go.`,
      { fix: "Rename it or move it away, and run the command again." },
    );
  }
}

/** Refuses a file that is outside the folder, be it through a link. */
export function checkInside(folder: string, changes: readonly Pick<FileChange, "path">[]): void {
  if (!existsSync(folder)) return;
  for (const { path } of changes) {
    let nearest = path;
    while (!lstatSync(nearest, { throwIfNoEntry: false })) nearest = dirname(nearest);
    const way = existsSync(nearest)
      ? relative(realpathSync.native(folder), realpathSync.native(nearest))
      : "..";
    if (way.split(sep)[0] !== ".." && !isAbsolute(way)) continue;
    throw new CommandError(`${shownPath(path)} would be written outside the project.`, {
      fix: "Replace the link that leads there, or run the command in the project that owns the file.",
    });
  }
}

/** Writes every file or none: after a failure, it puts back what was there. */
export function writeChanges(changes: readonly FileChange[]): void {
  const undo: (() => void)[] = [];
  try {
    for (const { path, content } of changes) {
      const folder = mkdirSync(dirname(path), { recursive: true });
      if (folder) undo.push(() => rmSync(folder, { recursive: true, force: true }));
      const before = existsSync(path) ? readFileSync(path) : undefined;
      undo.push(() => {
        if (!before) rmSync(path, { force: true });
        else if (!before.equals(readFileSync(path))) writeFileSync(path, before);
      });
      // In place, so that the file keeps its permissions and its links.
      writeFileSync(path, content);
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw error;
  }
}

export function printChange(verb: "create" | "update" | "overwrite", path: string): void {
  const { green, yellow } = stdout.colours;
  stdout.line(`${(verb === "create" ? green : yellow)(verb)} ${printableLine(shownPath(path))}`);
}
