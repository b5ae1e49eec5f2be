import { existsSync } from "node:fs";
import { join } from "node:path";
import { builtInId } from "@agboss/core";
import type { BuiltProject } from "./built-project.js";
import type { Module } from "./selection.js";

const DATABASE_FILE = "agboss.db";

/** Only a command that starts runs creates the database. To any other, a missing one is an empty store. */
export type IfMissing = "create" | "empty";

/** The SQLite file to give an app that brings no store of its own. */
export function defaultDatabase(
  project: BuiltProject,
  root: Module,
  ifMissing: IfMissing,
): string | undefined {
  if (hasOwnStore(project, root)) return undefined;
  const path = join(project.directory, DATABASE_FILE);
  return ifMissing === "create" || existsSync(path) ? path : undefined;
}

function hasOwnStore(project: BuiltProject, root: Module): boolean {
  const savers = project
    .partsOfKind("service")
    .filter(({ ancestors }) => ancestors.includes(builtInId("BaseCheckpointSaver")));
  return (
    root.providers.some(({ as }) => as === "store") ||
    savers.some(({ id }) => root.injectionOrder.includes(id))
  );
}
