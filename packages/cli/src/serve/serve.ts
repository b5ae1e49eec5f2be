import { reportFailure, UsageError } from "../failure.js";
import { loadEnvFile } from "../project/env-file.js";
import { importEntry } from "../project/load-app.js";
import { appChoices, type Module } from "../project/selection.js";
import { isCoded } from "../session/run-failure.js";
import { inSession, type Session } from "../session/session.js";
import { InterruptedError } from "../session/supervisor.js";
import { stderr } from "../terminal/output.js";
import type { ServeOptions } from "./options.js";
import { overHttp } from "./over-http.js";
import { overStdio, takeStdout } from "./over-stdio.js";
import type { Host, Service } from "./service.js";

export async function serve(options: ServeOptions): Promise<never> {
  const output = options.stdio && takeStdout();
  return inSession(options, async (session) => {
    const { project, report } = session;
    const root = rootOf(session);
    loadEnvFile(project.directory);
    const onError = (error: unknown): void => {
      if (isCoded(error)) report.setback(error);
      else reportFailure(error);
    };
    const host: Host = {
      load: (entry) => importEntry(project, root, entry),
      serviceOptions: { onError, exposeErrors: options.exposeErrors },
      open: () => session.open(root, "create", { recover: true }),
    };
    await untilStopped(session, await (output ? overStdio(host, options, output) : overHttp(host, options)));
  });
}

/** One app is served. Without an application, each outermost workflow is an app of its own. */
function rootOf({ project, roots }: Session): Module {
  const outermost = roots.length === 1 ? roots : roots.filter(({ id }) => project.isRoot(id));
  if (outermost[0] && !outermost[1]) return outermost[0];
  throw new UsageError("The project has several workflows, and no @Application that lists them.", {
    code: "cli.choose-app",
    fix: `Add one, or choose: ${appChoices(outermost)}.`,
  });
}

/** The app drains while the server still answers, so that clients get their results and a balancer sees it go. */
async function untilStopped(session: Session, service: Service): Promise<void> {
  const { supervisor } = session;
  try {
    await supervisor.unlessInterrupted(() => service.ended);
  } catch (error) {
    if (!(error instanceof InterruptedError)) throw error;
    stderr.line("Stopping once the runs in progress have come to rest. Press Ctrl-C to stop at once.");
    // This is how a server is meant to end.
    supervisor.interruption = undefined;
  } finally {
    await session.close().finally(() => service.close());
  }
}
