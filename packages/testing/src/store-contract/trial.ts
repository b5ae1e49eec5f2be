import { setTimeout as sleep } from "node:timers/promises";
import type {
  BaseCheckpointSaver,
  Commit,
  CostLedgerRepository,
  Duration,
  ExecutionRecordRepository,
  Lease,
  NewExecution,
  NewPause,
  PausedExecutionRepository,
  Positioned,
  Repositories,
  StoredDocument,
  ThreadKey,
} from "@agboss/runtime";
import { vitest } from "../vitest.js";

export const { expect }: Pick<typeof vitest, "expect"> = vitest;

/** Registers one test of the contract. */
export type Clause = (title: string, body: (store: Trial) => Promise<void>, lease?: Duration) => void;

export const SHORT_LEASE: Duration = { milliseconds: 200 };
export const FIRST = { kind: "first" };
export const ENDINGS = ["finished", "failed", "cancelled"] as const;

export const thread = (threadId: string, tenantId = "acme"): ThreadKey => ({ tenantId, threadId });

export const question = (pauseId: string, more?: Partial<NewPause>): NewPause => ({
  pauseId,
  ask: { pauseId },
  ...more,
});

export const idsOf = (records: readonly { readonly executionId: string }[]): string[] =>
  records.map(({ executionId }) => executionId);

/** Starts that many operations at once. */
export const together = <Result>(
  count: number,
  start: (index: number) => Result,
): Promise<Awaited<Result>[]> => Promise.all(Array.from({ length: count }, (_, index) => start(index)));

/** Polls, since a lease runs out by the store's clock. */
export async function until(isSo: () => Promise<boolean>): Promise<void> {
  const deadline = performance.now() + 60_000;
  while (!(await isSo())) {
    expect(performance.now(), "the time spent waiting for the store").toBeLessThan(deadline);
    await sleep(20);
  }
}

/** Follows the cursor through pages of two. */
export async function pagesOf<Item extends Positioned>(
  list: (page: { limit: number; cursor: number | undefined }) => readonly Item[] | Promise<readonly Item[]>,
  nameOf: (item: Item) => string,
): Promise<string[][]> {
  const pages: string[][] = [];
  let cursor: number | undefined;
  // The bound ends the test of a store that ignores the cursor.
  while (pages.length < 10) {
    const page = await list({ limit: 2, cursor });
    if (page.length === 0) break;
    pages.push(page.map(nameOf));
    cursor = page.at(-1)?.position;
  }
  return pages;
}

/** A store under test, with short ways to do what an engine does to it. */
export class Trial implements Repositories {
  readonly checkpoints: BaseCheckpointSaver;
  readonly executions: ExecutionRecordRepository;
  readonly pauses: PausedExecutionRepository;
  readonly ledger: CostLedgerRepository;
  private tokens = 0;

  constructor(store: Repositories) {
    this.checkpoints = store.checkpoints;
    this.executions = store.executions;
    this.pauses = store.pauses;
    this.ledger = store.ledger;
  }

  newLease(executionId: string): Lease {
    return { executionId, token: `token-${++this.tokens}` };
  }

  /** By default, an execution has a thread of its own name. */
  async tryBegin(
    executionId: string,
    more?: Partial<NewExecution>,
    lease = this.newLease(executionId),
  ): Promise<Awaited<ReturnType<BaseCheckpointSaver["begin"]>>> {
    const execution = { ...thread(executionId), executionId, workflow: "orders", startedAt: 1000, ...more };
    return this.checkpoints.begin(execution, FIRST, lease);
  }

  async begin(executionId: string, more?: Partial<NewExecution>): Promise<Lease> {
    const lease = this.newLease(executionId);
    expect(await this.tryBegin(executionId, more, lease)).toHaveProperty("earlierTurns");
    return lease;
  }

  /** Commits at the journal's end. */
  async tryCommit(lease: Lease, more: Partial<Commit>): Promise<"committed" | "signalled" | "lost"> {
    const { length } = await this.checkpoints.read(lease.executionId);
    return this.checkpoints.commit({ lease, from: length, entries: [], ...more });
  }

  async commit(lease: Lease, more: Partial<Commit>): Promise<void> {
    expect(await this.tryCommit(lease, more)).toBe("committed");
  }

  pause(lease: Lease, opened: readonly NewPause[] = [], wakeAt?: number): Promise<void> {
    return this.commit(lease, {
      opened,
      release: { status: "paused", at: 2000, summary: { is: "paused" }, wakeAt },
    });
  }

  end(
    lease: Lease,
    {
      status = "finished",
      at = 3000,
      turn,
    }: { status?: (typeof ENDINGS)[number]; at?: number; turn?: StoredDocument } = {},
  ): Promise<void> {
    return this.commit(lease, { release: { status, at, summary: { is: status }, turn } });
  }

  async due(now = 0): Promise<string[]> {
    return idsOf(await this.executions.listDue({ now, workflows: ["orders"], limit: 100 }));
  }

  untilDue(executionId: string): Promise<void> {
    return until(async () => (await this.due()).includes(executionId));
  }

  async pauseIds(executionId: string): Promise<string[]> {
    return (await this.pauses.findByExecution(executionId)).map(({ pauseId }) => pauseId);
  }

  /** All that the store tells of an execution and of the thread of its name, to show that something wrote nothing. */
  async stateOf(executionId: string): Promise<unknown> {
    return structuredClone([
      await this.executions.find(executionId),
      await this.checkpoints.read(executionId),
      await this.pauses.findByExecution(executionId),
      await this.pauses.findInboxes([executionId]),
      await this.executions.findThread(thread(executionId)),
      await this.executions.listTurns(thread(executionId), { upTo: 100, limit: 100 }),
    ]);
  }
}
