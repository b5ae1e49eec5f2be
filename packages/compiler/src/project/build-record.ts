import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import type { ComponentId } from "@agboss/core";
import { hashOf } from "../emit/hash.js";
import { namesIn } from "./folder.js";
import { recordFileOf } from "./layout.js";
import { locateProject, type ProjectLocation } from "./locate.js";

/** Set by the bundler. It tells two copies of agboss apart even when their version is the same. */
declare const AGBOSS_SOURCE_HASH: string;

/** An application or a workflow, and where its built class can be imported. */
export interface BuiltModule {
  readonly id: ComponentId;
  /** No application lists it and no workflow nests it. */
  readonly isRoot: boolean;
  /** The JavaScript file, relative to the project's folder. */
  readonly file: string;
  /** Absent when the class is not exported. */
  readonly exportName?: string | undefined;
}

/** What a successful build read and wrote. Paths are relative to the project's folder. */
export interface BuildRecord {
  readonly compiler: string;
  readonly config: string;
  /** The hash of each file. */
  readonly inputs: Readonly<Record<string, string>>;
  readonly outputs: Readonly<Record<string, string>>;
  /** The tsconfig files of the projects that were built first. */
  readonly references: readonly string[];
  /** The hash of the names of the source files in each included folder, which a new file changes. */
  readonly folders: Readonly<Record<string, { readonly isDeep: boolean; readonly hash: string }>>;
  readonly modules: readonly BuiltModule[];
}

export interface RecordedPaths {
  readonly inputs: readonly string[];
  /** Each with the text that was written. */
  readonly outputs: ReadonlyMap<string, string>;
  readonly references: readonly ProjectLocation[];
  readonly folders: Readonly<Record<string, boolean>>;
}

export function recordOf(
  location: ProjectLocation,
  { inputs, outputs, references, folders }: RecordedPaths,
  modules: readonly BuiltModule[],
): BuildRecord {
  const relative = (path: string): string => posix.relative(location.directory, path) || ".";
  const sorted = (hashes: readonly (readonly [string, string])[]): Record<string, string> =>
    Object.fromEntries(hashes.map(([path, hash]) => [relative(path), hash] as const).sort());
  return {
    compiler: AGBOSS_SOURCE_HASH,
    config: relative(location.configFile),
    inputs: sorted([...inputs, ...references.map(recordFileOf)].map((path) => [path, hashOfFile(path)])),
    outputs: sorted([...outputs].map(([path, text]) => [path, hashOf(text)])),
    references: references.map(({ configFile }) => relative(configFile)),
    folders: Object.fromEntries(
      Object.entries(folders).map(([path, isDeep]) => [
        relative(path),
        { isDeep, hash: hashOfFolder(path, isDeep) },
      ]),
    ),
    modules,
  };
}

/** The record of the last build, if nothing that it read or wrote has changed. It does not load TypeScript. */
export function currentRecord(location: ProjectLocation): BuildRecord | undefined {
  const absolute = (path: string): string => posix.join(location.directory, path);
  return fromRecord(location, (record) => {
    const isCurrent =
      record.compiler === AGBOSS_SOURCE_HASH &&
      absolute(record.config) === location.configFile &&
      [...Object.entries(record.inputs), ...Object.entries(record.outputs)].every(
        ([path, hash]) => hashOfFile(absolute(path)) === hash,
      ) &&
      Object.entries(record.folders).every(
        ([path, { isDeep, hash }]) => hashOfFolder(absolute(path), isDeep) === hash,
      ) &&
      record.references.every((path) => currentRecord(locateProject(absolute(path))));
    return isCurrent ? record : undefined;
  });
}

/** The files that the last build wrote, and that nobody has changed since. */
export function lastOutputs(location: ProjectLocation): string[] {
  const unchanged = ({ outputs }: BuildRecord): string[] =>
    Object.entries(outputs)
      .map(([path, hash]) => [posix.join(location.directory, path), hash] as const)
      .flatMap(([path, hash]) => (hash !== "" && hashOfFile(path) === hash ? [path] : []));
  return fromRecord(location, unchanged) ?? [];
}

function fromRecord<Result>(
  location: ProjectLocation,
  read: (record: BuildRecord) => Result,
): Result | undefined {
  try {
    return read(JSON.parse(readFileSync(recordFileOf(location), "utf8")) as BuildRecord);
  } catch {
    // A record that is missing or damaged only means that the project is built again.
    return undefined;
  }
}

function hashOfFile(path: string): string {
  try {
    return hashOf(readFileSync(path));
  } catch {
    // A folder is an input by the names in it.
    const names = namesIn(path);
    return names ? hashOf(names.join("/")) : "";
  }
}

function hashOfFolder(folder: string, isDeep: boolean): string {
  const sourcesIn = (path: string): string[] =>
    readdirSync(posix.join(folder, path), { withFileTypes: true }).flatMap((entry) => {
      const name = posix.join(path, entry.name);
      if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
      if (entry.isDirectory()) return isDeep ? sourcesIn(name) : [];
      return /(?<!\.d)\.[cm]?tsx?$/.test(name) ? [name] : [];
    });
  try {
    return hashOf(sourcesIn(".").sort().join("\n"));
  } catch {
    return "";
  }
}
