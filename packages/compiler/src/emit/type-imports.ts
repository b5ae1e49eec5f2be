import { posix } from "node:path";
import type { ClassSite } from "../model/program.js";
import { quoted } from "./type-text.js";

export interface ImportedClass {
  readonly specifier: string;
  readonly exportName: string;
}

/** The names in an augmented module hide the imports around it, so these begin as no name of a user's does. */
const PREFIX = "agboss$";

/**
 * The imports of `.agboss/types.d.ts`. TypeScript searches a whole file for each inline `import()` and resolves it
 * anew, which an editor would wait for whenever the types change. So each module is imported once, at the top.
 */
export class TypeImports {
  private readonly prefixes = new Map<string, string>();
  /** By specifier. */
  private readonly names = new Map<string, string>();
  private readonly taken = new Set<string>();

  constructor(private readonly folder: string) {}

  readonly classAt = ({ whole: { file }, exportName }: ClassSite): ImportedClass | undefined => {
    const home = file.slice(0, file.lastIndexOf("/") + 1);
    const prefix = this.prefixes.get(home) ?? posix.relative(this.folder, home).replace(/.$/, "$&/");
    this.prefixes.set(home, prefix);
    const specifier = prefix + file.slice(home.length).replace(/(?:\.d)?\.([cm]?)tsx?$/, ".$1js");
    return exportName === undefined ? undefined : { specifier, exportName };
  };

  /** Imports the module. Its name comes from its path, so that an edit elsewhere leaves it as it is. */
  readonly nameOf = (specifier: string): string => {
    let name = this.names.get(specifier);
    if (name === undefined) {
      const base = PREFIX + specifier.replace(/^[./]*(src\/|agboss\b\/?)?|\.js$/g, "").replace(/\W/g, "_");
      name = base;
      for (let count = 2; this.taken.has(name); count++) name = `${base}$${count}`;
      this.names.set(specifier, name);
      this.taken.add(name);
    }
    return name;
  };

  statements(): string {
    return [...this.names.keys()]
      .sort()
      .map((specifier) => `import type * as ${this.nameOf(specifier)} from ${quoted(specifier)};\n`)
      .join("");
  }
}
