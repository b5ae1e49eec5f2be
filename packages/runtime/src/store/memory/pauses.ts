import { PausedExecutionRepository } from "../contracts.js";
import type { Inbox, PauseRecord, StoredDocument } from "../records.js";
import { matches, pageOf, type QueryOf } from "./queries.js";
import { hasMail, type Tables } from "./tables.js";

export class MemoryPausedExecutionRepository extends PausedExecutionRepository {
  constructor(private readonly tables: Tables) {
    super();
  }

  findByExecution(executionId: string): PauseRecord[] {
    return [...(this.tables.executions.get(executionId)?.pauses?.values() ?? [])].map((pause) => ({
      ...pause,
    }));
  }

  listOpen(query: QueryOf<PausedExecutionRepository["listOpen"]>): PauseRecord[] {
    const open = [...this.tables.executions.values()]
      .flatMap(({ pauses }) => [...(pauses?.values() ?? [])])
      .filter(
        (pause) =>
          !pause.decision &&
          (pause.expiresAt ?? Infinity) > query.now &&
          pause.role === query.role &&
          (query.role !== undefined || pause.owner === query.owner) &&
          matches(pause, query, ["tenantId", "threadId"]),
      );
    return pageOf(open, query, "oldestFirst");
  }

  decide(executionId: string, pauseId: string, decision: StoredDocument): StoredDocument | undefined {
    const pause = this.tables.executions.get(executionId)?.pauses?.get(pauseId);
    return pause && (pause.decision ??= decision);
  }

  requestCancel(executionId: string): boolean {
    const row = this.tables.executions.get(executionId);
    if (row?.record.status !== "running" && row?.record.status !== "paused") return false;
    row.isCancelRequested = true;
    return true;
  }

  findInboxes(executionIds: readonly string[]): Inbox[] {
    return executionIds.flatMap((executionId) => {
      const row = this.tables.executions.get(executionId);
      if (!row || !hasMail(row)) return [];
      const decisions = [...(row.pauses?.values() ?? [])].flatMap(({ pauseId, decision }) =>
        decision ? [{ pauseId, decision }] : [],
      );
      return [{ executionId, isCancelRequested: row.isCancelRequested, decisions }];
    });
  }
}
