import { type JournalEntry, known, type PauseEffect, type Report, type StartedEntry } from "@agboss/core";
import { askAt } from "../effects/pauses/ask.js";
import type { OpenEffect } from "../engine/open-effects.js";
import { type Arrival, cancellationOf, notNeeded } from "../engine/arrival.js";
import { JournalWriter, ledgerRecords } from "../engine/journal-writer.js";
import { revive } from "../engine/recorded-errors.js";
import { releaseOf, type Summary } from "../engine/release.js";
import { RunState } from "../engine/run-state.js";
import type { AgbossError } from "../errors/agboss-error.js";
import { WorkflowCancelledError } from "../errors/app-errors.js";
import { memoryOf } from "../memory/thread.js";
import type { Stretch } from "../observers/observation.js";
import { contextFor, load } from "../runs/load.js";
import { resultOf } from "../runs/outcome.js";
import { sleep } from "../runs/real-time.js";
import type { Runner } from "../runs/runner.js";
import type { ExecutionRecord, Inbox, Lease } from "../store/records.js";
import { Performances } from "./performances.js";
import { isWaiting, Waiting } from "./waiting.js";

/** How long a worker waits for the lease that another has for one commit, at first and at most. */
const FIRST_WAIT_MS = 2;
const LONGEST_WAIT_MS = 200;

interface News {
  readonly arrival?: Arrival | undefined;
  /** An earlier request for the same got no answer. */
  readonly isRepeat?: boolean;
  /** Tells whether the orchestrator has yet to take the run up as it now stands. */
  readonly isUnknown?: (state: RunState) => boolean;
}

interface Copy {
  readonly state: RunState;
  readonly waiting: Waiting;
}

/**
 * One worker's copy of a run, from which it takes an effect's inputs. Any number of workers may have one. Each adds
 * to the journal under the run's lease, which it holds for one commit, so the store puts the outcomes in order.
 */
export class Replica {
  readonly performances = new Performances();
  /** The entries that this worker's outcomes became, until they have been reported. */
  readonly entries = new WeakMap<Arrival, number>();
  /** Set while the store says that the run has ended. */
  end: Report["end"];
  /** Absent until it is loaded, and after a commit that may have failed. */
  copy: Copy | undefined;
  private readonly arrivals = new Set<Arrival>();
  private readonly errors = new Map<number, AgbossError>();
  /** A worker may have died between the journal and the ledger. */
  private mendsLedger = false;
  /** The entries of a commit that failed, by their places. */
  private unconfirmed: readonly (readonly [number, JournalEntry])[] = [];
  private isUnknown: News["isUnknown"];
  private current: Promise<unknown> = Promise.resolve();
  private next: Promise<void> | undefined;

  constructor(
    private readonly runner: Runner,
    readonly executionId: string,
    private readonly onStored: (errors: ReadonlyMap<number, AgbossError>) => void,
  ) {}

  /** The keys of the effects that wait for a worker and that this one has not begun, in the order of asking. */
  get unbegun(): string[] {
    const open = this.end ? [] : [...(this.copy?.state.agenda.open.values() ?? [])];
    return open
      .filter((one) => !isWaiting(one) && !this.performances.has(one.effect.key))
      .map(({ effect }) => effect.key);
  }

  /**
   * Catches up with the journal, and stores whatever is ready: outcomes, the inbox, deadlines that have passed. One
   * round is under way at a time, and takes all that has gathered. `read` is called before the next round begins,
   * while the copy holds only what is stored.
   */
  advance<Result>(news: News, read: () => Result | Promise<Result>): Promise<Result> {
    if (news.arrival) this.arrivals.add(news.arrival);
    this.mendsLedger ||= !!news.isRepeat;
    this.isUnknown = news.isUnknown ?? this.isUnknown;
    this.next ??= this.current.then(() => {
      this.next = undefined;
      return this.round();
    });
    this.current = this.next.catch(() => this.unload());
    return this.next.then(read);
  }

  /** Advances if there may be news, or another worker has stored something. To learn the latter costs one read. */
  async look(mayHaveNews: boolean): Promise<void> {
    const { checkpoints } = this.runner.app.store;
    const length = this.copy?.state.run.journal.length ?? 0;
    if (!mayHaveNews && (await checkpoints.read(this.executionId, length)).length === 0) return;
    // It may have been evicted meanwhile, and nothing would unload it again.
    if (!this.performances.isEmpty) await this.advance({}, () => undefined);
  }

  /** Aborts what is in flight here without storing a failure, so that another worker does it again. */
  abandon(reason: unknown): void {
    for (const key of this.performances.keys) this.performances.abort(key, reason);
  }

  /** It is loaded again when it is next needed. */
  unload(): void {
    this.copy?.state.run.observation?.leave();
    this.copy = undefined;
    this.errors.clear();
  }

  private async round(): Promise<void> {
    const { app } = this.runner;
    const { executions, checkpoints, pauses } = app.store;
    const { executionId } = this;
    for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
      const record = await executions.find(executionId);
      if (record?.status !== "running" && record?.status !== "paused") return this.conclude(record);
      this.end = undefined;
      if (!this.copy || this.isUnknown || this.arrivals.size + this.performances.aborted.length === 0) {
        const [copy, inboxes] = await Promise.all([this.catchUp(record), pauses.findInboxes([executionId])]);
        const { state, waiting } = this.greet(copy);
        const isDue = (waiting.dueAt ?? Infinity) <= app.now();
        const isUnreleased = record.status === "running" && isAtRest(state);
        const hasNews = this.arrivals.size + this.performances.aborted.length + inboxes.length > 0;
        if (!hasNews && !isDue && !isUnreleased) return;
      }
      const lease = this.runner.newLease(executionId);
      const was = await checkpoints.acquire(lease);
      if (was) return this.commit(record, lease, was === "paused");
      if (this.runner.isStopping) throw notNeeded();
      await sleep(wait * (0.5 + Math.random()));
    }
  }

  private async commit(record: ExecutionRecord, lease: Lease, wasPaused: boolean): Promise<void> {
    const { checkpoints, pauses } = this.runner.app.store;
    const arrivals = [...this.arrivals];
    let from = 0;
    try {
      const copy = await this.catchUp(record);
      const { aborted } = this.performances;
      const { state } = copy;
      const { run } = state;
      from = run.journal.length;
      const writer = new JournalWriter(state, lease, from, this.mendsLedger);
      for (const { open } of arrivals) {
        if (!open?.decision) continue;
        const { pauseId } = askAt(run.journal, (open.effect as PauseEffect).ask);
        await pauses.decide(this.executionId, pauseId, open.decision);
      }
      for (let isFirst = true; ; isFirst = false) {
        const [inbox] = await pauses.findInboxes([this.executionId]);
        if (wasPaused && isFirst) {
          const isWoken = !!inbox || (copy.waiting.dueAt ?? Infinity) <= run.app.now();
          this.observe(state, isWoken ? "resumed" : undefined);
        }
        await this.takeAll(copy, writer, inbox, isFirst ? arrivals : [], wasPaused && isFirst);
        for (const entry of aborted) state.record({ ...entry });
        const recorded = aborted.length;
        const release = isAtRest(state) ? releaseOf(state) : ({ status: "running" } as const);
        const written = await writer.write(release);
        if (written === "lost") throw new Error("The run's lease ran out during one commit.");
        aborted.splice(0, recorded);
        if (written === "signalled") continue;
        this.mendsLedger = false;
        for (const arrival of arrivals) this.arrivals.delete(arrival);
        for (const { open } of arrivals) if (open) this.performances.forget(open.effect.key);
        if (release.status !== "running") this.rest(state, release.status, release.summary as Summary);
        this.onStored(this.errors);
        return;
      }
    } catch (error) {
      this.mendsLedger = true;
      if (from > 0) this.unconfirmed = [...(this.copy?.state.run.journal.entries() ?? [])].slice(from);
      const giveUp = async (): Promise<unknown> =>
        checkpoints.commit({ lease, from, entries: [], release: { status: "running" } });
      void giveUp().catch(() => undefined);
      throw error;
    }
  }

  private async takeAll(
    { state, waiting }: Copy,
    writer: JournalWriter,
    inbox: Inbox | undefined,
    arrivals: readonly Arrival[],
    wasPaused: boolean,
  ): Promise<void> {
    const { run, agenda } = state;
    const take = (arrival: Arrival<OpenEffect>): number | undefined => {
      const index = state.take(arrival);
      if (index !== undefined && arrival.error) this.errors.set(index, arrival.error);
      this.stopUnwanted(state, arrival.open ? undefined : arrival.error);
      return index;
    };
    if (inbox?.isCancelRequested) {
      writer.takesCancel = true;
      take(cancellationOf(run, new WorkflowCancelledError(), wasPaused));
    }
    for (const arrival of arrivals) {
      const attempt = known(arrival.open, "an outcome's effect");
      const open = agenda.open.get(attempt.effect.key);
      if (!open) continue;
      open.spend = attempt.spend;
      if (attempt.isAborted) open.abort(undefined);
      this.entries.set(arrival, known(take({ ...arrival, open }), "an outcome's entry"));
    }
    const decisions = new Map(inbox?.decisions.map(({ pauseId, decision }) => [pauseId, decision]));
    await waiting.settle(decisions, (arrival) => {
      if (arrival.open) this.performances.forget(arrival.open.effect.key);
      take(arrival);
    });
    for (const pauseId of decisions.keys()) writer.strayPauses.add(pauseId);
  }

  /** Takes the entries that other workers have stored. */
  private async catchUp(record: ExecutionRecord): Promise<Copy> {
    if (!this.copy) return this.load(record);
    const { state } = this.copy;
    const { run, agenda } = state;
    const entries = (await run.app.store.checkpoints.read(
      this.executionId,
      run.journal.length,
    )) as JournalEntry[];
    if (entries.some(({ type }) => type === "retried")) return this.load(record);
    if (entries.length > 0 && !run.observation) this.observe(state, "continued");
    try {
      for (const entry of entries) {
        const settled = state.replayEntry(run.journal.push(entry) - 1, true);
        run.budget.restore([entry]);
        run.observation?.overheard(settled?.effect);
        if (settled) this.performances.overtake(settled.effect.key);
        this.stopUnwanted(state, entry.type === "cancelled" ? revive(entry.error) : undefined);
      }
    } catch {
      // A worker with other code wrote them. Loading says why they do not fit.
      return this.load(record);
    }
    agenda.changedPauses.clear();
    return this.copy;
  }

  private async load(record: ExecutionRecord): Promise<Copy> {
    const { app } = this.runner;
    this.unload();
    const state = await load(app, record);
    const { run } = state;
    run.executionContext = await contextFor(run, undefined);
    run.memory = await memoryOf(app, record, record.earlierTurns, run.journal[0]);
    const copy = (this.copy = { state, waiting: new Waiting(state) });
    if (!this.stretchOf(state)) this.observe(state, "continued");
    // A commit that seemed to fail may have been stored, and its spend must not count twice.
    for (const [index, sent] of this.unconfirmed) {
      const stored = run.journal[index];
      const isStored = stored?.type === sent.type && stored.at === sent.at;
      if (isStored && "key" in sent && "key" in stored && stored.key === sent.key) {
        this.performances.confirm(sent);
      }
    }
    this.unconfirmed = [];
    for (const key of this.performances.keys) {
      const open = state.agenda.open.get(key);
      if (!open) this.performances.abort(key, notNeeded());
      else if (open.isInterrupted) this.performances.interrupt(key, notNeeded());
    }
    return copy;
  }

  /** Observers hear that a run begins, or is retried, from the worker that tells its orchestrator. */
  private greet(copy: Copy): Copy {
    const stretch = this.stretchOf(copy.state);
    this.isUnknown = undefined;
    if (!stretch || !this.runner.app.observers) return copy;
    // A replay has dropped what they are to hear of a new run.
    const { run, plan } = copy.state;
    const state = run.journal.length === 1 ? new RunState(run, plan) : copy.state;
    this.observe(state, stretch);
    return state === copy.state ? copy : (this.copy = { state, waiting: new Waiting(state) });
  }

  private stretchOf(state: RunState): Stretch | undefined {
    const { journal } = state.run;
    if (!this.isUnknown?.(state)) return undefined;
    if (journal.length === ((journal[0] as StartedEntry).forkedAt?.at(-1) ?? 1)) return "new";
    return journal.at(-1)?.type === "retried" ? "resumed" : undefined;
  }

  private observe(state: RunState, how: Stretch | undefined): void {
    const { observers } = this.runner.app;
    state.run.observation?.leave();
    state.run.observation = how && observers?.observe(state, how);
  }

  /** Abort listeners are user code, so they run only once the interpreter has returned. */
  private stopUnwanted({ agenda }: RunState, cancel: unknown): void {
    if (agenda.aborted.length + agenda.interrupted.length === 0) return;
    const reason = cancel ?? notNeeded();
    for (const { effect } of agenda.aborted.splice(0)) this.performances.abort(effect.key, reason);
    for (const { effect } of agenda.interrupted.splice(0)) this.performances.interrupt(effect.key, reason);
  }

  private rest(state: RunState, status: ExecutionRecord["status"], summary: Summary): void {
    if (status !== "paused") this.end = endOf({ status, summary });
    const rested = async (): Promise<ReturnType<typeof resultOf>> =>
      Promise.resolve(resultOf(state, this.errors));
    void state.run.observation?.until(rested()).catch(() => undefined);
    state.run.observation = undefined;
  }

  /** It has ended elsewhere, or is gone. What was spent here can no longer join its journal. */
  private async conclude(record: ExecutionRecord | undefined): Promise<void> {
    const { app } = this.runner;
    this.end = record ? endOf(record) : { status: "cancelled", code: "run.unknown" };
    this.arrivals.clear();
    // The entries that ended it say which steps the other worker has told observers of.
    if (record && this.copy?.state.run.observation) await this.catchUp(record).catch(() => undefined);
    const { summary } = record ?? {};
    const { error } = (summary ?? {}) as Partial<Summary>;
    this.abandon(record?.status === "cancelled" && error ? revive(error) : notNeeded());
    const state = this.copy?.state;
    if (state) this.observe(state, undefined);
    const unbilled = [...this.performances.aborted];
    if (!state || unbilled.length === 0) return;
    await app.store.ledger.saveAll(
      unbilled.flatMap(({ key, spend }) =>
        ledgerRecords(state, `aborted:${state.run.journal.length}:${key}`, app.now(), spend),
      ),
    );
    this.performances.aborted.splice(0, unbilled.length);
  }
}

function isAtRest({ interpreter, agenda }: RunState): boolean {
  return !!interpreter.end || agenda.isPaused;
}

function endOf({ status, summary }: Pick<ExecutionRecord, "status" | "summary">): Report["end"] {
  const code = (summary as Partial<Summary> | undefined)?.error?.code;
  return { status: status as NonNullable<Report["end"]>["status"], ...(code !== undefined && { code }) };
}
