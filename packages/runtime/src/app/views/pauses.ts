import type { Ask } from "../../effects/pauses/ask.js";
import { nameOfRole } from "../../runs/answers.js";
import { viewOf } from "../../runs/outcome.js";
import type { Runner } from "../../runs/runner.js";
import type { PauseRecord } from "../../store/records.js";
import type { Assembly } from "../assembly.js";
import { checkCall, invalid } from "../call-options.js";
import { iso, PAGE_OPTIONS, paged } from "./paging.js";
import type { OpenPause, Pauses } from "./views.js";

export function pausesOf(runner: Runner): Pauses {
  const { app } = runner;
  return {
    list: (options = {}) =>
      runner.admit(() => {
        const tenantId = checkCall("pauses.list", options, [...PAGE_OPTIONS, "role", "thread"]);
        const { owner, thread: threadId } = options;
        const role = options.role === undefined ? undefined : nameOfRole(options.role);
        if (role !== undefined && owner !== undefined) {
          throw invalid("The scope of pauses.list", "an `owner` or a `role`, not both");
        }
        const query = { tenantId, owner, role, threadId, now: app.now() };
        return paged(options, (page) => app.store.pauses.listOpen({ ...query, ...page }), openPause);
      }, "whileDraining"),
  };
}

/** The pauses of a run that can still be answered. */
export async function openPausesOf(app: Assembly, executionId: string): Promise<PauseRecord[]> {
  const records = await app.store.pauses.findByExecution(executionId);
  return records.filter(({ decision, expiresAt = Infinity }) => !decision && expiresAt > app.now());
}

export function openPause({ ask, threadId, executionId, owner }: PauseRecord): OpenPause {
  const stored = ask as Ask & { readonly at: number };
  return { ...viewOf(stored), thread: threadId, executionId, owner, askedAt: iso(stored.at) };
}
