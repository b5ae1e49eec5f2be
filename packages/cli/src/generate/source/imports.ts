import { LINE_WIDTH } from "./style.js";

/** Something that a module exports. */
export interface Export {
  readonly name: string;
  /** A package's name, or a source file's absolute path. */
  readonly from: string;
  readonly isDefault?: boolean;
  readonly isType?: boolean;
}

/** Gives the name under which a file knows an export, and imports it there if need be. */
export type Use = (wanted: Export) => string;

export const api = (name: string): Export => ({ name, from: "agboss" });
export const apiType = (name: string): Export => ({ name, from: "agboss", isType: true });

export function compareNames(a: string, b: string): number {
  return a.localeCompare(b, "en", { sensitivity: "base" });
}

/** Packages first, then files from the farthest to the nearest. */
export function compareSpecifiers(a: string, b: string): number {
  const rank = (specifier: string): number =>
    specifier.startsWith("./") ? 2 : Number(specifier.startsWith("."));
  return rank(a) - rank(b) || (a < b ? -1 : Number(a > b));
}

export function importedName({ name, isType }: Export): string {
  return isType ? `type ${name}` : name;
}

/** One import declaration, in the default style. */
export function importOf(exports: readonly Export[], specifier: string): string {
  const names = exports
    .filter(({ isDefault }) => !isDefault)
    .sort((a, b) => compareNames(a.name, b.name))
    .map(importedName);
  const defaults = exports.filter(({ isDefault }) => isDefault).map(({ name }) => name);
  const declaration = (list: string): string =>
    `import ${[...defaults, ...(names.length > 0 ? [list] : [])].join(", ")} from ${JSON.stringify(specifier)};`;
  const line = declaration(`{ ${names.join(", ")} }`);
  const fits = line.length <= LINE_WIDTH || names.length < 2;
  return fits ? line : declaration(`{\n${names.map((name) => `  ${name},\n`).join("")}}`);
}
