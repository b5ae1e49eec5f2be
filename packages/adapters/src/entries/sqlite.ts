import { resolve } from "node:path";
import { checkOptionKeys, type Duration, StoreProvider } from "@agboss/runtime";
import { invalidOption, leaseOf } from "../sql/options.js";

export interface SqliteOptions {
  /** The database file, from the working directory. It is created if it is missing, and so are its folders. */
  readonly path: string;
  /** How long a process that has died keeps its runs from others. The default is 30 seconds. */
  readonly lease?: Duration | undefined;
  /**
   * With `"full"`, the default, a step that is recorded survives a power cut. With `"normal"`, which is quicker, it
   * survives only the death of the process.
   */
  readonly synchronous?: "full" | "normal" | undefined;
}

/** Keeps runs in a SQLite file, which the processes of one machine can share. List it in `providers`. */
export function provideSqlite(options: SqliteOptions): StoreProvider {
  const name = "provideSqlite";
  checkOptionKeys(name, options, ["path", "lease", "synchronous"]);
  const { path, lease, synchronous = "full" }: Partial<Record<keyof SqliteOptions, unknown>> = options;
  if (typeof path !== "string" || path.trim() === "" || path.includes("\0")) {
    throw invalidOption(
      name,
      "path",
      'the path of a file, such as "agboss.db". If it comes from a variable, set that',
    );
  }
  if (path === ":memory:") {
    throw invalidOption(name, "path", "a file. To keep runs in memory, provide no store");
  }
  if (synchronous !== "full" && synchronous !== "normal") {
    throw invalidOption(name, "synchronous", '"full" or "normal"');
  }
  const settings = { path: resolve(path), lease: leaseOf(name, lease), synchronous } as const;
  return new StoreProvider(async () => (await import("../sqlite/open.js")).openSqlite(settings));
}
