import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";

export interface ProjectLocation {
  /** Absolute, with forward slashes, as are all paths inside the compiler. */
  readonly configFile: string;
  readonly directory: string;
  readonly exists: boolean;
}

export function withForwardSlashes(path: string): string {
  return path.split(sep).join("/");
}

/**
 * `project` is a tsconfig file, or a folder with a `tsconfig.json`. Without it, the search goes up from
 * `from`, but not out of its package.
 */
export function locateProject(project?: string, from = process.cwd()): ProjectLocation {
  const given = resolve(project ?? nearestWithConfig(from) ?? from);
  const isFile = existsSync(given) ? statSync(given).isFile() : given.endsWith(".json");
  const file = isFile ? given : join(given, "tsconfig.json");
  const exists = existsSync(file);
  // TypeScript knows imported files by their real paths, so the project has to be known by its own.
  const directory = exists ? realpathSync.native(dirname(file)) : dirname(file);
  const configFile = join(directory, file.slice(dirname(file).length));
  return { configFile: withForwardSlashes(configFile), directory: withForwardSlashes(directory), exists };
}

function nearestWithConfig(directory: string): string | undefined {
  if (existsSync(join(directory, "tsconfig.json"))) return directory;
  const isTop = existsSync(join(directory, "package.json")) || dirname(directory) === directory;
  return isTop ? undefined : nearestWithConfig(dirname(directory));
}
