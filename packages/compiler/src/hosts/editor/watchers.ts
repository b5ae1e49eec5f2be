import type ts from "typescript";
import { attempt, type Server } from "./server.js";

/** Watches a changing set of files, which need not exist. */
export class Watchers {
  private readonly watchers = new Map<string, ts.FileWatcher>();

  constructor(
    private readonly server: Server,
    private readonly onChange: () => void,
  ) {}

  watch(paths: readonly string[]): void {
    const { server, watchers, onChange } = this;
    const wanted = new Set(paths);
    for (const [path, watcher] of watchers) {
      if (wanted.has(path)) continue;
      watcher.close();
      watchers.delete(path);
    }
    for (const path of wanted) {
      if (watchers.has(path)) continue;
      const watcher = server.host.watchFile(path, () => attempt(server, `Following ${path}`, onChange), 500);
      watchers.set(path, watcher);
    }
  }
}
