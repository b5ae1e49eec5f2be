import type { SucceededEntry } from "@agboss/core";
import type { Awaitable } from "../authoring/handlers.js";
import { askAt } from "../effects/pauses/ask.js";
import type { Decision } from "../effects/pauses/decision.js";
import { AgbossError } from "../errors/agboss-error.js";
import { WorkflowCancelledError } from "../errors/app-errors.js";
import type { Inbox, Release } from "../store/records.js";
import { asStoreError } from "../store/store-error.js";
import { type Arrival, cancellationOf, failureOf, internalError, neverBegun, notNeeded } from "./arrival.js";
import { andThen, isThenable } from "./awaitable.js";
import type { JournalWriter, Written } from "./journal-writer.js";
import type { OpenEffect } from "./open-effects.js";
import { type OutcomeHost, performFor } from "./performing.js";
import { releaseOf } from "./release.js";
import type { RunState } from "./run-state.js";
import { type WaitHost, Waits } from "./waits.js";

/**
 * Drives one run in this process, under a lease, until it ends or pauses. Nothing that follows from an outcome is
 * performed before the store has that outcome. An effect or a commit that completes at once costs no promise.
 */
export class EmbeddedEngine implements OutcomeHost, WaitHost {
  /** Gives the error that stopped the run short, if one did. Otherwise the run's state tells how it came to rest. */
  readonly stopped: Promise<AgbossError | undefined>;
  /** The errors of this process's failures, by entry. */
  readonly errors = new Map<number, AgbossError>();
  private waits: Waits | undefined;
  private readonly arrivals: Arrival<OpenEffect>[] = [];
  private writing: Promise<void> | undefined;
  /** A release is on its way. What arrives meanwhile counts only if the store turns it down. */
  private isReleasing = false;
  private hasStoreFailed = false;
  private isPumping = false;
  private isOver = false;
  private resolve!: (error: AgbossError | undefined) => void;

  constructor(
    readonly state: RunState,
    readonly writer: JournalWriter,
  ) {
    this.stopped = new Promise((resolve) => (this.resolve = resolve));
  }

  /** Whether it may let go of the run without hearing of anything more. */
  get isLeaving(): boolean {
    return this.isReleasing || this.isOver;
  }

  /** Goes on until the run ends or waits. Handlers may re-enter it, by aborting the caller's signal. */
  pump(): void {
    if (this.isPumping) return;
    this.isPumping = true;
    try {
      while (!this.isOver && !this.isReleasing && this.step());
    } catch (cause) {
      const error = internalError(cause);
      // It would only fail the same way again, so it is not left for a recovery.
      this.stop(error, releaseOf(this.state, error));
    } finally {
      this.isPumping = false;
    }
  }

  /** Fails whatever the run waits for. Unless it `drops` the run, a handler in the flow may take the error. */
  cancel(error: AgbossError, drops = false): void {
    this.arrive(cancellationOf(this.state.run, error, drops));
  }

  /** Takes what has come from outside. `cancels` is the writer's count from before the store was read. */
  deliver({ isCancelRequested, decisions }: Inbox, cancels: number, wasPaused = false): void {
    const { agenda, run } = this.state;
    const open = new Set([...agenda.pauses.keys()].map((entry) => askAt(run.journal, entry).pauseId));
    const wasPumping = this.isPumping;
    this.isPumping = true;
    if (isCancelRequested && cancels === this.writer.cancels && !this.writer.takesCancel) {
      this.writer.takesCancel = true;
      this.cancel(new WorkflowCancelledError(), wasPaused);
    }
    for (const { pauseId, decision } of decisions) {
      if (open.has(pauseId)) this.waitsOf().hear(pauseId, decision);
      else this.writer.strayPauses.add(pauseId);
    }
    this.isPumping = wasPumping;
  }

  arrive(arrival: Arrival<OpenEffect>): void {
    if (this.isOver) return;
    this.arrivals.push(arrival);
    this.pump();
  }

  async arriveDecided(open: OpenEffect, decision: Decision, entry: SucceededEntry): Promise<void> {
    if (!this.isOver) await this.waitsOf().decide(open, decision);
    this.arrive({ entry, open });
  }

  settle(open: OpenEffect, outcome: () => SucceededEntry): void {
    try {
      this.arrive({ entry: outcome(), open });
    } catch (thrown) {
      this.arrive(failureOf(open, thrown));
    }
  }

  /** Stops where it stands, past every handler, and leaves the run for a recovery. */
  halt(error: unknown): void {
    this.stop(asStoreError(error), { status: "running" });
  }

  /** Another process has the run. */
  loseLease(): void {
    // The store no longer counts a lease that is being given up.
    if (!this.isReleasing) this.stop(leaseLost(this.state), undefined);
  }

  private step(): boolean {
    const { agenda, interpreter } = this.state;
    // A pop keeps the list's storage, and a shift does not.
    const arrival = this.arrivals.length > 1 ? this.arrivals.shift() : this.arrivals.pop();
    if (arrival) {
      this.take(arrival);
      return true;
    }
    const ready = agenda.take(this.writer.stored);
    if (ready) {
      this.begin(ready);
      return true;
    }
    const isAtRest = !!interpreter.end || agenda.isPaused;
    if (this.writing || !(isAtRest || this.writer.hasNews)) return false;
    this.write(isAtRest ? releaseOf(this.state) : undefined);
    return true;
  }

  private begin(open: OpenEffect): void {
    const { effect } = open;
    const { kept: entries } = this.state.retries;
    const kept = entries.size > 0 ? entries.get(effect.key) : undefined;
    if (kept !== undefined) {
      this.arrivals.push({ entry: { type: "kept", key: effect.key, entry: kept }, open });
    } else if (effect.kind === "timer") this.waitsOf().forTimer(open, effect);
    else if (effect.kind === "pause") this.waitsOf().forAnswer(open);
    else if (effect.kind === "notify") {
      this.waitsOf().forChannel(open, performFor.bind(undefined, this, open));
    } else performFor(this, open);
  }

  private take(arrival: Arrival<OpenEffect>): void {
    const { open, error } = arrival;
    const { agenda } = this.state;
    const index = this.state.take(arrival);
    if (index !== undefined && error) this.errors.set(index, error);
    if (agenda.aborted.length + agenda.interrupted.length > 0) this.stopUnwanted(open ? undefined : error);
  }

  /** Abort listeners are user code, so they run only once the interpreter has returned. */
  private stopUnwanted(reason: unknown = notNeeded()): void {
    const { agenda } = this.state;
    for (const open of agenda.aborted.splice(0)) this.abort(open, reason);
    for (const open of agenda.interrupted.splice(0)) {
      if (open.state !== "ready") {
        open.abort(reason);
      } else if (!open.isInherited) {
        agenda.mark(open, "running");
        this.arrivals.push(neverBegun(open));
      }
      // One that an earlier process may have begun runs again, under its key, to learn what there is to undo.
    }
  }

  private abort(open: OpenEffect, reason: unknown): void {
    const { spend, effect } = open;
    if (spend) this.state.record({ type: "aborted", key: effect.key, spend });
    open.abort(reason);
  }

  private write(release: Release | undefined): void {
    try {
      const written = this.writer.write(release);
      if (written !== "committed" || release) this.follow(written, release);
    } catch (error) {
      this.written(asStoreError(error));
    }
  }

  private follow(written: Awaitable<Written>, release: Release | undefined): void {
    const done = andThen(written, (result): void | Promise<void> => {
      if (result === "signalled") return this.readInbox();
      if (result === "lost") this.finish(leaseLost(this.state));
      else if (release) this.finish(undefined);
    });
    if (!isThenable(done)) return;
    this.isReleasing = !!release;
    this.writing = done.then(
      () => this.written(),
      (error: unknown) => this.written(asStoreError(error)),
    );
  }

  private written(failure?: AgbossError): void {
    this.writing = undefined;
    this.isReleasing = false;
    if (!failure) {
      this.pump();
      return;
    }
    this.hasStoreFailed = true;
    // What was not stored will run again. Giving the lease up only lets that happen sooner, so it is not waited for.
    const { lease, stored: from } = this.writer;
    const { checkpoints } = this.state.run.app.store;
    void (async () =>
      checkpoints.commit({ lease, from, entries: [], release: { status: "running" } }))().catch(
      () => undefined,
    );
    this.finish(failure);
  }

  private readInbox(): void | Promise<void> {
    const { app, executionId } = this.state.run;
    const { cancels } = this.writer;
    return andThen(
      app.store.pauses.findInboxes([executionId]),
      ([inbox]) => inbox && this.deliver(inbox, cancels),
    );
  }

  /** Aborts what is in flight, and stores what has arrived. */
  private stop(error: AgbossError, release: Release | undefined): void {
    if (this.isOver) return;
    if (this.isReleasing) {
      void this.writing?.then(() => this.stop(error, release));
      return;
    }
    this.isOver = true;
    for (const open of this.state.agenda.open.values()) this.abort(open, error);
    const save = async (): Promise<unknown> => {
      await this.writing;
      return release && !this.hasStoreFailed && this.writer.write(release);
    };
    const end = (): void => this.resolve(error);
    save().then(end, end);
  }

  /** The lease is gone, so nothing more can be stored. */
  private finish(error: AgbossError | undefined): void {
    this.isOver = true;
    this.resolve(error);
    for (const open of this.state.agenda.open.values()) open.abort(error);
  }

  private waitsOf(): Waits {
    return (this.waits ??= new Waits(this.state, this));
  }
}

function leaseLost({ run }: RunState): AgbossError {
  return new AgbossError(
    "run.lease-lost",
    `The run ${run.executionId} went on in another process, because this one did not renew its lease in time.`,
  );
}
