import { type BuildResult, watch } from "@agboss/compiler";
import { counted } from "@agboss/compiler/light";
import { printDiagnostics, shownDiagnostics } from "../diagnostics/print.js";
import { EXIT_ERROR, reportFailure } from "../failure.js";
import type { JsonOptions, ProjectOptions } from "../options.js";
import { stderr, stdout } from "../terminal/output.js";
import { printable } from "../terminal/printable.js";

/** Builds after every change, until Ctrl-C. A build under way finishes first, so no output is left half written. */
export async function watchBuilds({ project, json }: ProjectOptions & JsonOptions): Promise<void> {
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort();
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);

  const onBuild = (result: BuildResult): void => {
    if (json) stdout.line(printable(JSON.stringify({ diagnostics: shownDiagnostics(result) })));
    else printDiagnostics(result);
    if (result.ok) stderr.line(`Built: ${counted(result.written.length, "file")} changed.`);
  };
  const onIdle = (): void => stderr.line("Watching for changes.");
  await watch({ project, signal: interrupted.signal, onBuild, onIdle, onFailure: reportFailure });
  if (!interrupted.signal.aborted) process.exitCode = EXIT_ERROR;
}
