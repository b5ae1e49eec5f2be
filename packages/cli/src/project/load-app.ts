import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { known } from "@agboss/core";
import type { App } from "@agboss/runtime";
import { CommandError } from "../failure.js";
import type { BuiltProject } from "./built-project.js";
import { loadEnvFile } from "./env-file.js";
import type { Module } from "./selection.js";

type Exports = Readonly<Record<string, unknown>>;

interface Runtime {
  readonly createApp: (root: unknown) => Promise<App>;
}

/** Imports the built code and makes an app of it, with the `agboss` that the project resolves rather than ours. */
export async function loadApp({ directory, record }: BuiltProject, { id, className }: Module): Promise<App> {
  const code = "cli.load-failed";
  const { file, exportName } = known(
    record.modules.find((module) => module.id === id),
    "a built module",
  );
  if (exportName === undefined) {
    throw new CommandError(`${className} is not exported.`, {
      code,
      fix: `Write \`export class ${className}\`.`,
    });
  }
  loadEnvFile(directory);
  process.setSourceMapsEnabled(true);

  const path = join(directory, file);
  let runtime: Runtime;
  let exports: Exports;
  try {
    exports = await importFile(path);
    runtime = await importFile(createRequire(path).resolve("agboss"));
  } catch (cause) {
    throw new CommandError(`${className} could not be loaded.`, { code, cause });
  }
  // All that a CommonJS module exports arrives as the default export.
  const candidates = [exports[exportName], (exports.default as Exports | undefined)?.[exportName]];
  return runtime.createApp(candidates.find((value) => typeof value === "function"));
}

function importFile<Loaded>(path: string): Promise<Loaded> {
  return import(pathToFileURL(path).href) as Promise<Loaded>;
}
