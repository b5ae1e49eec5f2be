import type {
  ExecutionRecord,
  PauseRecord,
  StoredDocument,
  ThreadKey,
  ThreadRecord,
  TurnRecord,
} from "../records.js";
import { type Retained, Retention, weigh } from "./retention.js";

type Mutable<Record> = { -readonly [Key in keyof Record]: Record[Key] };

export interface ExecutionRow extends Retained<ExecutionRow> {
  readonly record: Mutable<ExecutionRecord>;
  readonly thread: ThreadRow;
  readonly journal: StoredDocument[];
  /** In the order of their opening. */
  pauses: Map<string, Mutable<PauseRecord>> | undefined;
  /** Absent once the lease is given up. */
  token: string | undefined;
  leaseUntil: number;
  wakeAt: number | undefined;
  isCancelRequested: boolean;
}

/** Its weight is that of its turns. */
export interface ThreadRow extends Retained<ThreadRow> {
  readonly record: Mutable<ThreadRecord>;
  turns: TurnRecord[];
  executions: ExecutionRow[];
}

const ENTRY_WEIGHT = 150;
const MEGABYTE = 1024 * 1024;
const MAX_THREAD_WEIGHT = 8 * MEGABYTE;

/** The memory store's data. Documents are shared with the caller, which never changes them. */
export class Tables {
  /** Oldest first. */
  readonly executions = new Map<string, ExecutionRow>();
  /** By tenant, and then by id. */
  private readonly threadsOf = new Map<string, Map<string, ThreadRow>>();
  position = 0;
  private readonly ended = new Retention<ExecutionRow>(1000, 32 * MEGABYTE, (row) =>
    this.deleteExecution(row),
  );
  private readonly idle = new Retention<ThreadRow>(10_000, 64 * MEGABYTE, (row) => this.deleteThread(row));

  get threads(): ThreadRow[] {
    return [...this.threadsOf.values()].flatMap((threads) => [...threads.values()]);
  }

  thread({ tenantId, threadId }: ThreadKey): ThreadRow | undefined {
    return this.threadsOf.get(tenantId)?.get(threadId);
  }

  addThread(record: ThreadRecord): ThreadRow {
    const row = { record, turns: [], executions: [], weight: 0, place: undefined };
    let threads = this.threadsOf.get(record.tenantId);
    if (!threads) this.threadsOf.set(record.tenantId, (threads = new Map<string, ThreadRow>()));
    threads.set(record.threadId, row);
    return row;
  }

  /** Gives the execution its thread. Neither is forgotten while it is active. */
  activate(row: ExecutionRow): void {
    row.thread.record.activeExecutionId = row.record.executionId;
    this.ended.remove(row);
    this.idle.remove(row.thread);
  }

  end(row: ExecutionRow, turn: StoredDocument | undefined): void {
    const { thread } = row;
    thread.record.activeExecutionId = undefined;
    thread.record.updatedAt = row.record.updatedAt;
    if (turn) {
      thread.turns = appended(thread.turns, { number: ++thread.record.turnCount, turn });
      thread.weight += weigh(turn);
      while (thread.weight > MAX_THREAD_WEIGHT && thread.turns.length > 1) {
        thread.weight -= weigh(thread.turns.shift()?.turn);
      }
    }
    row.pauses = undefined;
    row.isCancelRequested = false;
    row.weight = weighJournal(row.journal);
    this.ended.add(row);
    this.idle.add(thread);
  }

  deleteExecution(row: ExecutionRow): void {
    const { executions } = row.thread;
    if (executions.length === 1) executions.pop();
    else if (executions[0] === row) executions.shift();
    else executions.splice(executions.indexOf(row), 1);
    this.executions.delete(row.record.executionId);
    this.ended.remove(row);
  }

  deleteThread(row: ThreadRow): void {
    for (const execution of [...row.executions]) this.deleteExecution(execution);
    const { tenantId, threadId } = row.record;
    const threads = this.threadsOf.get(tenantId);
    threads?.delete(threadId);
    if (threads?.size === 0) this.threadsOf.delete(tenantId);
    this.idle.remove(row);
  }
}

/** Most threads have one run, and a first `push` would make room for seventeen. */
export function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item];
  list.push(item);
  return list;
}

export function hasMail({ isCancelRequested, pauses }: ExecutionRow): boolean {
  return isCancelRequested || [...(pauses?.values() ?? [])].some(({ decision }) => decision);
}

export function isHeld({ token, leaseUntil }: ExecutionRow): boolean {
  return token !== undefined && leaseUntil > performance.now();
}

/** An entry's other fields are small, and walking them would take as long as the step did. */
function weighJournal(journal: readonly StoredDocument[]): number {
  let weight = 0;
  for (const { value, message, error } of journal as readonly Readonly<Record<string, unknown>>[]) {
    weight += ENTRY_WEIGHT + weigh(value) + weigh(message ?? error);
  }
  return weight;
}
