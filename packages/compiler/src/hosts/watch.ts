import type { Compilation } from "../project/compilation.js";
import { locateProject } from "../project/locate.js";
import { Project } from "../project/project.js";
import type { Snapshot } from "../project/snapshot.js";
import { type BuildOptions, buildProject, type BuildResult } from "./build.js";
import { type Outline, outlineOf } from "./outline.js";
import { whenStale } from "./watcher.js";

export interface WatchOptions extends BuildOptions {
  readonly signal: AbortSignal;
  readonly onBegin?: () => void;
  /** `outline` gives what was read, even if the build failed. */
  readonly onBuild: (result: BuildResult, outline: () => Outline | undefined) => void;
  /** A build could not finish, as when its output cannot be written. The watch goes on. */
  readonly onFailure: (error: unknown) => void;
  /** Follows each build, when only a change can start another. */
  readonly onIdle: () => void;
}

/** Builds now and after every change, until the signal aborts. Without a tsconfig it reports that and ends. */
export async function watch({
  project: path,
  signal,
  onBegin,
  onBuild,
  onFailure,
  onIdle,
}: WatchOptions): Promise<void> {
  const project = new Project(locateProject(path));
  while (!signal.aborted) {
    const snapshots: Snapshot[] = [];
    onBegin?.();
    try {
      const compilations: Compilation[] = [];
      const result = buildProject(project, snapshots, (compilation) => compilations.push(compilation));
      onBuild(result, () => outlineOf(result.directory, compilations));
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
