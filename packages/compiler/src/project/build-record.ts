import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { posix } from "node:path";
import type { ComponentId } from "@agboss/core";
import { hashOf } from "../emit/hash.js";
import { RECORD_FILE } from "./layout.js";
import type { ProjectLocation } from "./locate.js";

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
  /** The hash of every input and output. */
  readonly files: Readonly<Record<string, string>>;
  /** The hash of the names of the source files in each included folder, which a new file changes. */
  readonly folders: Readonly<Record<string, { readonly isDeep: boolean; readonly hash: string }>>;
  readonly modules: readonly BuiltModule[];
}

export interface RecordedPaths {
  readonly files: readonly string[];
  readonly folders: Readonly<Record<string, boolean>>;
}

export function recordOf(
  location: ProjectLocation,
  { files, folders }: RecordedPaths,
  modules: readonly BuiltModule[],
): BuildRecord {
  const relative = (path: string): string => posix.relative(location.directory, path) || ".";
  return {
    compiler: compilerVersion(),
    config: relative(location.configFile),
    files: Object.fromEntries(files.map((path) => [relative(path), hashOfFile(path)] as const).sort()),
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
export function currentRecord({ directory, configFile }: ProjectLocation): BuildRecord | undefined {
  try {
    const record = JSON.parse(readFileSync(`${directory}/${RECORD_FILE}`, "utf8")) as BuildRecord;
    const isCurrent =
      record.compiler === compilerVersion() &&
      posix.join(directory, record.config) === configFile &&
      Object.entries(record.files).every(
        ([path, hash]) => hashOfFile(posix.join(directory, path)) === hash,
      ) &&
      Object.entries(record.folders).every(
        ([path, { isDeep, hash }]) => hashOfFolder(posix.join(directory, path), isDeep) === hash,
      );
    return isCurrent ? record : undefined;
  } catch {
    // A record that is missing or damaged only means that the project is built again.
    return undefined;
  }
}

function compilerVersion(): string {
  return (createRequire(import.meta.url)("agboss/package.json") as { version: string }).version;
}

function hashOfFile(path: string): string {
  try {
    return hashOf(readFileSync(path));
  } catch {
    return "";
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
