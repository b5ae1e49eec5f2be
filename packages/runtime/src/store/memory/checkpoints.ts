import type { Duration } from "../../units/units.js";
import { BaseCheckpointSaver } from "../contracts.js";
import type { Commit, Lease, NewExecution, Release, StoredDocument } from "../records.js";
import { appended, type ExecutionRow, hasMail, isHeld, type Tables } from "./tables.js";

export class MemoryCheckpointSaver extends BaseCheckpointSaver {
  constructor(
    private readonly tables: Tables,
    readonly lease: Duration,
  ) {
    super();
  }

  begin(
    execution: NewExecution,
    first: StoredDocument,
    lease: Lease,
  ): { earlierTurns: number } | "foreign" | "busy" {
    const { tables } = this;
    const { executionId, tenantId, threadId, owner, workflow, startedAt } = execution;
    const thread =
      tables.thread(execution) ??
      tables.addThread({
        tenantId,
        threadId,
        owner,
        createdAt: startedAt,
        updatedAt: startedAt,
        activeExecutionId: undefined,
        turnCount: 0,
        position: 0,
      });
    if (thread.record.owner !== undefined && thread.record.owner !== owner) return "foreign";
    if (thread.record.activeExecutionId !== undefined) return "busy";

    const position = ++tables.position;
    const earlierTurns = thread.record.turnCount;
    const row: ExecutionRow = {
      record: {
        executionId,
        tenantId,
        threadId,
        owner,
        workflow,
        startedAt,
        updatedAt: startedAt,
        status: "running",
        position,
        earlierTurns,
        summary: undefined,
      },
      thread,
      journal: [first],
      pauses: undefined,
      token: lease.token,
      leaseUntil: this.leaseEnd(),
      wakeAt: undefined,
      isCancelRequested: false,
      weight: 0,
      place: undefined,
    };
    thread.record.position = position;
    thread.record.updatedAt = startedAt;
    thread.executions = appended(thread.executions, row);
    tables.executions.set(executionId, row);
    tables.activate(row);
    return { earlierTurns };
  }

  commit({
    lease,
    entries,
    opened,
    closed,
    takesCancel,
    release,
  }: Commit): "committed" | "signalled" | "lost" {
    const row = this.heldBy(lease);
    if (!row) return "lost";
    for (const entry of entries) row.journal.push(entry);
    if (opened) {
      const { executionId, tenantId, threadId, owner } = row.record;
      row.pauses ??= new Map();
      for (const pause of opened) {
        if (row.pauses.has(pause.pauseId)) continue;
        const position = ++this.tables.position;
        row.pauses.set(pause.pauseId, { ...pause, executionId, tenantId, threadId, owner, position });
      }
    }
    if (closed) for (const pauseId of closed) row.pauses?.delete(pauseId);
    if (takesCancel) row.isCancelRequested = false;
    if (release?.status === "paused" && hasMail(row)) return "signalled";
    if (release) this.release(row, release);
    return "committed";
  }

  acquire(lease: Lease): "paused" | "running" | undefined {
    const row = this.tables.executions.get(lease.executionId);
    const status = row?.record.status;
    if (!row || (status !== "paused" && status !== "running") || isHeld(row)) return undefined;
    this.take(row, lease);
    return status;
  }

  reopen(lease: Lease): "reopened" | "busy" | "notFailed" {
    const row = this.tables.executions.get(lease.executionId);
    if (row?.record.status !== "failed") return "notFailed";
    if (row.thread.record.activeExecutionId !== undefined) return "busy";
    this.take(row, lease);
    this.tables.activate(row);
    return "reopened";
  }

  renew(leases: readonly Lease[]): string[] {
    return leases.flatMap((lease) => {
      const row = this.heldBy(lease);
      if (row) row.leaseUntil = this.leaseEnd();
      return row ? [] : [lease.executionId];
    });
  }

  read(executionId: string, from = 0): StoredDocument[] {
    return this.tables.executions.get(executionId)?.journal.slice(from) ?? [];
  }

  private heldBy({ executionId, token }: Lease): ExecutionRow | undefined {
    const row = this.tables.executions.get(executionId);
    return row?.token === token ? row : undefined;
  }

  private take(row: ExecutionRow, { token }: Lease): void {
    row.token = token;
    row.leaseUntil = this.leaseEnd();
    row.record.status = "running";
    row.record.summary = undefined;
  }

  private release(row: ExecutionRow, release: Release): void {
    row.token = undefined;
    if (release.status === "running") return;
    row.record.status = release.status;
    row.record.updatedAt = release.at;
    row.record.summary = release.summary;
    if (release.status === "paused") row.wakeAt = release.wakeAt;
    else this.tables.end(row, release.turn);
  }

  private leaseEnd(): number {
    return performance.now() + this.lease.milliseconds;
  }
}
