import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { known } from "@agboss/core";
import type { App, AppOptions, Provider } from "@agboss/runtime";
import { CommandError } from "../failure.js";
import type { VariantOptions } from "../options.js";
import type { BuiltProject } from "./built-project.js";
import { defaultDatabase, type IfMissing } from "./default-store.js";
import { loadEnvFile } from "./env-file.js";
import type { Module } from "./selection.js";

type Exports = Readonly<Record<string, unknown>>;

interface Runtime {
  readonly createApp: (root: unknown, options: AppOptions) => Promise<App>;
}

interface Sqlite {
  readonly provideSqlite: (options: { readonly path: string }) => Provider;
}

/** Imports the built code and makes an app of it, with the `agboss` that the project resolves rather than ours. */
export async function loadApp(
  project: BuiltProject,
  root: Module,
  ifMissing: IfMissing,
  { env, profile, recover = false }: VariantOptions & Pick<AppOptions, "recover">,
): Promise<App> {
  const { directory } = project;
  const { className } = root;
  const code = "cli.load-failed";
  const { file, exportName } = builtModule(project, root);
  if (exportName === undefined) {
    throw new CommandError(`${className} is not exported.`, {
      code,
      fix: `Write \`export class ${className}\`.`,
    });
  }
  loadEnvFile(directory);
  process.setSourceMapsEnabled(true);

  const database = defaultDatabase(project, root, ifMissing);
  const providers: Provider[] = [];
  let runtime: Runtime;
  let exports: Exports;
  try {
    exports = await importFile(join(directory, file));
    runtime = await importEntry(project, root, "agboss");
    if (database !== undefined) {
      const { provideSqlite } = await importEntry<Sqlite>(project, root, "agboss/sqlite");
      providers.push(provideSqlite({ path: database }));
    }
  } catch (cause) {
    throw new CommandError(`${className} could not be loaded.`, { code, cause });
  }
  // All that a CommonJS module exports arrives as the default export.
  const candidates = [exports[exportName], (exports.default as Exports | undefined)?.[exportName]];
  return runtime.createApp(
    candidates.find((value) => typeof value === "function"),
    { providers, env, profile, recover },
  );
}

/** Imports an entry of the `agboss` that the root's own file resolves. */
export function importEntry<Loaded>(project: BuiltProject, root: Module, entry: string): Promise<Loaded> {
  return importFile(resolveEntry(project, root, entry));
}

export function resolveEntry(project: BuiltProject, root: Module, entry: string): string {
  return createRequire(join(project.directory, builtModule(project, root).file)).resolve(entry);
}

function builtModule({ record }: BuiltProject, { id }: Module): BuiltProject["record"]["modules"][number] {
  return known(
    record.modules.find((module) => module.id === id),
    "a built module",
  );
}

function importFile<Loaded>(path: string): Promise<Loaded> {
  return import(pathToFileURL(path).href) as Promise<Loaded>;
}
