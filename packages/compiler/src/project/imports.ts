import type ts from "typescript";

/** Which files import which. It may have more edges than the program: it forgets none, and ignores case. */
export class ImportGraph {
  private readonly importers = new Map<string, Set<string>>();

  add(importer: string, imported: string): void {
    const key = imported.toLowerCase();
    this.importers.set(key, (this.importers.get(key) ?? new Set<string>()).add(importer.toLowerCase()));
  }

  /** Whether a file is one of these, or leads to one. */
  dependentsOf(files: readonly ts.SourceFile[]): (file: ts.SourceFile) => boolean {
    const reached = new Set(files.map(({ fileName }) => fileName.toLowerCase()));
    for (const path of reached) for (const importer of this.importers.get(path) ?? []) reached.add(importer);
    const known = new Map<ts.SourceFile, boolean>();
    return (file) => {
      const isReached = known.get(file) ?? reached.has(file.fileName.toLowerCase());
      known.set(file, isReached);
      return isReached;
    };
  }
}
