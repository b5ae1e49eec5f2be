import { locateProject } from "../project/locate.js";
import { Project } from "../project/project.js";
import type { Snapshot } from "../project/snapshot.js";
import { type BuildOptions, buildProject, type BuildResult } from "./build.js";
import { whenStale } from "./watcher.js";

export interface WatchOptions extends BuildOptions {
  readonly signal: AbortSignal;
  readonly onBuild: (result: BuildResult) => void;
  /** A build could not finish, as when its output cannot be written. The watch goes on. */
  readonly onFailure: (error: unknown) => void;
  /** Follows each build, when only a change can start another. */
  readonly onIdle: () => void;
}

/** Builds now and after every change, until the signal aborts. Without a tsconfig it reports that and ends. */
export async function watch({
  project: path,
  signal,
  onBuild,
  onFailure,
  onIdle,
}: WatchOptions): Promise<void> {
  const project = new Project(locateProject(path));
  while (!signal.aborted) {
    const snapshots: Snapshot[] = [];
    try {
      onBuild(buildProject(project, snapshots));
    } catch (error) {
      onFailure(error);
    }
    if (!project.location.exists) return;
    onIdle();
    await new Promise<void>((resolve) => {
      const finish = (): void => {
        stop();
        signal.removeEventListener("abort", finish);
        resolve();
      };
      const stop = whenStale(snapshots, finish);
      signal.addEventListener("abort", finish);
      if (signal.aborted) finish();
    });
  }
}
