import { posix } from "node:path";
import type { ClassSite } from "../model/program.js";
import { remembered } from "../model/remembered.js";
import { quoted } from "./type-text.js";

export interface ImportedClass {
  readonly specifier: string;
  readonly exportName: string;
}

/** The names in an augmented module hide the imports around it, so these are unlike any user's: `agboss$OrderDto`. */
const PREFIX = "agboss";

/** By the folder that they lead from. */
const specifiersOf = remembered<ClassSite, Map<string, string>>(() => new Map());

/**
 * The imports of `.agboss/types.d.ts`. An editor waits for TypeScript to take that file in whenever the types change.
 * It would search the whole file for each inline `import()`, and resolve every export of a module that is imported
 * whole. So each name is imported once, at the top.
 */
export class TypeImports {
  private readonly prefixes = new Map<string, string>();
  /** By specifier, and then by the name of the export. */
  private readonly aliases = new Map<string, Map<string, string>>();
  private readonly counts = new Map<string, number>();

  constructor(private readonly folder: string) {}

  readonly classAt = (site: ClassSite): ImportedClass | undefined => {
    const { whole, exportName } = site;
    if (exportName === undefined) return undefined;
    const known = specifiersOf(site);
    const specifier = known.get(this.folder) ?? this.specifierOf(whole.file);
    known.set(this.folder, specifier);
    return { specifier, exportName };
  };

  /** Imports the export, and gives the name that it goes by. */
  readonly nameOf = ({ specifier, exportName }: ImportedClass): string => {
    const aliases = this.aliases.get(specifier) ?? new Map<string, string>();
    let alias = aliases.get(exportName);
    if (alias === undefined) {
      const count = (this.counts.get(exportName) ?? 0) + 1;
      alias = `${PREFIX}${count > 1 ? count : ""}$${exportName}`;
      this.counts.set(exportName, count);
      this.aliases.set(specifier, aliases.set(exportName, alias));
    }
    return alias;
  };

  statements(): string {
    // Sorted, since TypeScript keeps more of its program while a file's imports stay the same.
    return [...this.aliases]
      .map(([specifier, aliases]) => {
        const names = [...aliases].map(([name, alias]) => `${name} as ${alias}`).sort();
        return `import type { ${names.join(", ")} } from ${quoted(specifier)};\n`;
      })
      .sort()
      .join("");
  }

  private specifierOf(file: string): string {
    const home = file.slice(0, file.lastIndexOf("/") + 1);
    const prefix = this.prefixes.get(home) ?? posix.relative(this.folder, home).replace(/.$/, "$&/");
    this.prefixes.set(home, prefix);
    return prefix + file.slice(home.length).replace(/(?:\.d)?\.([cm]?)tsx?$/, ".$1js");
  }
}
