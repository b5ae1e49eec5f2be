import ts from "typescript";
import { remembered } from "../model/remembered.js";
import { TYPES_FILE } from "./layout.js";
import type { ImportGraph } from "./imports.js";

/**
 * Whether a file means something else in `after` than it did in `before`: it has changed, or imports one that has,
 * however indirectly. Nothing, if the change can reach files that do not import it.
 */
export function affectedFiles(
  before: ts.Program,
  after: ts.Program,
  imports: ImportGraph,
): ((file: ts.SourceFile) => boolean) | undefined {
  const [then, now] = [before.getSourceFiles(), after.getSourceFiles()];
  const gone = then.filter((file, index) => file !== now[index]);
  const come = now.filter((file, index) => file !== then[index]);
  // A file that has only moved is in both.
  const changed = [...without(gone, come), ...without(come, gone)];
  if (changed.some(reachesAll)) return undefined;

  const isAffected = imports.dependentsOf(changed);
  // The generated types import every node, but reading makes no use of them.
  const reaching = now.filter((file) => reachesAll(file) && !file.fileName.endsWith(TYPES_FILE));
  // Global declarations merge in the order of their files.
  const wasReaching = then.filter((file) => reachesAll(file) && !file.fileName.endsWith(TYPES_FILE));
  return reaching.some((file, index) => isAffected(file) || file !== wasReaching[index])
    ? undefined
    : isAffected;
}

function without(files: readonly ts.SourceFile[], others: readonly ts.SourceFile[]): ts.SourceFile[] {
  const excluded = new Set(others);
  return files.filter((file) => !excluded.has(file));
}

/** Anything but a source module without `declare global` or `declare module "…"`. */
const reachesAll = remembered(
  (file: ts.SourceFile): boolean =>
    file.isDeclarationFile ||
    !ts.isExternalModule(file) ||
    file.statements.some(
      (one) =>
        ts.isModuleDeclaration(one) &&
        (ts.isStringLiteral(one.name) || !!(one.flags & ts.NodeFlags.GlobalAugmentation)),
    ),
);
