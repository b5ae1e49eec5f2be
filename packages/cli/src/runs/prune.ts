import { counted } from "@agboss/compiler/light";
import type { Duration } from "@agboss/runtime";
import { inSession, type SessionOptions } from "../session/session.js";
import { stdout } from "../terminal/output.js";

export interface PruneOptions extends SessionOptions {
  readonly olderThan: Duration;
  readonly threads?: boolean;
}

export function prune(options: PruneOptions): Promise<never> {
  const { olderThan, tenant, threads } = options;
  return inSession(options, async (session) => {
    const erased = await (await session.open()).runs.prune({ olderThan, tenant, threads });
    session.report.result(erased, () => {
      stdout.line(`Erased ${counted(erased.runs, "run")} and ${counted(erased.threads, "thread")}.`);
    });
  });
}
