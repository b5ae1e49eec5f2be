import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import type { Socket } from "node:net";

export const HAS_GROUPS = process.platform !== "win32";

/** `read` returns when the other end of the pipe closes, which the system does however its holder dies. */
const WATCH = 'read _; kill -s TERM -- "-$1" && sleep 0.5; kill -s KILL -- "-$1"';

/** The groups that have no watcher, and so can only be killed from the `exit` event. */
const unwatched = new Set<ProcessGroup>();

function killUnwatched(): void {
  for (const group of unwatched) group.kill();
}

/**
 * A child that leads a process group, and all that it starts. A small shell stops the group if this process ends
 * first. A signal handler could not do that on SIGKILL or in a worker, and would change what the signal does.
 */
export class ProcessGroup {
  private readonly watcher: ChildProcess | undefined;

  constructor(private readonly id: number) {
    this.watcher = HAS_GROUPS ? watcherOf(id) : undefined;
    if (this.watcher?.pid !== undefined) return;
    if (unwatched.size === 0) process.on("exit", killUnwatched);
    unwatched.add(this);
  }

  signal(signal: "SIGTERM" | "SIGKILL"): void {
    try {
      if (HAS_GROUPS) process.kill(-this.id, signal);
      else spawnSync("taskkill", ["/pid", String(this.id), "/t", "/f"], { windowsHide: true });
    } catch {
      // The group is empty already.
    }
  }

  kill(): void {
    this.signal("SIGKILL");
    // The id is free from now on, so nothing may signal it later.
    if (this.watcher?.pid !== undefined) this.watcher.kill("SIGKILL");
    if (unwatched.delete(this) && unwatched.size === 0) process.off("exit", killUnwatched);
  }
}

function watcherOf(id: number): ChildProcess {
  const watcher = spawn("/bin/sh", ["-c", WATCH, "agboss-mcp-watcher", String(id)], {
    // In a group of its own, it is spared the Ctrl-C that ends this process.
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    env: { PATH: process.env.PATH },
  });
  // An image may have no shell, and the watcher then no `pid`.
  watcher.on("error", () => undefined);
  watcher.unref();
  (watcher.stdin as Socket | undefined)?.unref();
  return watcher;
}
