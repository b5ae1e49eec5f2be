import type ts from "typescript";
import { closure } from "../model/digraph.js";

/** Which files import which. It may have more edges than the program: it forgets none, and ignores case. */
export class ImportGraph {
  private readonly importers = new Map<string, Set<string>>();

  add(importer: string, imported: string): void {
    const key = imported.toLowerCase();
    this.importers.set(key, (this.importers.get(key) ?? new Set<string>()).add(importer));
  }

  /** Whether a file is one of these, or leads to one. */
  dependentsOf(files: readonly ts.SourceFile[]): (file: ts.SourceFile) => boolean {
    const reached = closure(
      files.map(({ fileName }) => fileName),
      (path) => this.importers.get(path.toLowerCase()) ?? [],
    );
    return ({ fileName }) => reached.has(fileName);
  }
}
