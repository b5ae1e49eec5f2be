import { builtInId } from "@agboss/core";
import type { BuiltProject } from "./built-project.js";
import { select } from "./selection.js";

/** What a command says after it has built code that other processes run. */
export const RESTART_WORKERS =
  "Temporal's workers keep the code that they started with. Restart them to run this build.";

/** Whether workers drive the runs of the app that `--app` picks. */
export function isOnTemporal(project: BuiltProject, app: string | undefined): boolean {
  const { application, workflows } = select(project, app);
  return (application ? [application] : workflows).some(({ providers }) =>
    providers.some(({ id }) => id === builtInId("provideTemporal")),
  );
}
