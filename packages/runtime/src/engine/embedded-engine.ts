import {
  type CancelledEntry,
  type Effect,
  type EffectPort,
  type FailedEntry,
  Interpreter,
  known,
  type RecordedError,
  type StartedEntry,
  type SucceededEntry,
  type WorkflowPlan,
} from "@agboss/core";
import { perform } from "../effects/perform.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import { Attempt } from "./attempt.js";
import type { Run } from "./run.js";

export type Ending =
  | { readonly end: Extract<Interpreter["end"], { status: "finished" }>; readonly path: string[] }
  | { readonly error: AgbossError; readonly path: string[] };

/** An outcome on its way to the journal. The error itself stays in memory, for the caller. */
interface Arrival {
  readonly entry: SucceededEntry | FailedEntry | CancelledEntry;
  readonly attempt?: Attempt;
  readonly error?: AgbossError;
}

/**
 * Drives one run in this process: it performs the interpreter's effects, and appends each outcome to the journal
 * before the interpreter sees it. An effect that completes at once is followed at once, without a promise.
 */
export class EmbeddedEngine implements EffectPort {
  readonly ended: Promise<Ending>;
  private readonly interpreter: Interpreter;
  /** Every effect that is asked for, and neither settled nor aborted. */
  private readonly open = new Map<Effect, Attempt>();
  private ready: Attempt[] = [];
  private nextReady = 0;
  private readonly arrivals: Arrival[] = [];
  private readonly unwanted: Attempt[] = [];
  private readonly errors = new Map<number, AgbossError>();
  private isPumping = false;
  private isOver = false;
  private resolve!: (ending: Ending) => void;

  constructor(
    private readonly run: Run,
    plan: WorkflowPlan,
    started: StartedEntry,
  ) {
    this.ended = new Promise((resolve) => (this.resolve = resolve));
    run.journal.push(started);
    this.interpreter = new Interpreter(plan, run.app.planOf, started, this);
  }

  start(effect: Effect): void {
    const attempt = new Attempt(this.run, effect);
    this.open.set(effect, attempt);
    this.ready.push(attempt);
  }

  abort(effect: Effect): void {
    this.unwanted.push(known(this.open.get(effect), "an open effect"));
    this.open.delete(effect);
  }

  /** Fails whatever the run waits for. A handler in the flow may take the error. */
  cancel(error: AgbossError): void {
    this.arrive({ entry: { type: "cancelled", ...this.describe(error) }, error });
  }

  /** Ends the run where it stands, past every handler. */
  halt(error: AgbossError): void {
    if (this.isOver) return;
    for (const effect of [...this.open.keys()]) this.abort(effect);
    this.finish({ error, path: this.interpreter.path() });
    this.abortUnwanted(error);
  }

  /** Goes on until the run ends or waits. Handlers may re-enter it, by aborting the caller's signal. */
  pump(): void {
    if (this.isPumping) return;
    this.isPumping = true;
    try {
      while (!this.isOver && this.step());
    } catch (cause) {
      this.halt(internalError(cause));
    } finally {
      this.isPumping = false;
    }
  }

  private step(): boolean {
    const { end } = this.interpreter;
    if (end) {
      const path = this.interpreter.path();
      this.finish(
        end.status === "finished"
          ? { end, path }
          : { error: known(this.errors.get(end.entry), "a run's error"), path },
      );
      return false;
    }
    const arrival = this.arrivals.shift();
    if (arrival) {
      this.commit(arrival);
      return true;
    }
    const attempt = this.ready[this.nextReady++];
    if (this.nextReady >= this.ready.length) [this.ready, this.nextReady] = [[], 0];
    if (attempt && this.open.has(attempt.effect)) this.perform(attempt);
    return attempt !== undefined;
  }

  private perform(attempt: Attempt): void {
    try {
      const result = perform(attempt);
      if (result instanceof Promise) {
        result.then(
          (entry) => this.arrive({ entry, attempt }),
          (thrown: unknown) => this.arrive(this.failure(attempt, thrown)),
        );
      } else {
        this.arrivals.push({ entry: result, attempt });
      }
    } catch (thrown) {
      this.arrivals.push(this.failure(attempt, thrown));
    }
  }

  private arrive(arrival: Arrival): void {
    if (this.isOver) return;
    this.arrivals.push(arrival);
    this.pump();
  }

  private commit({ entry, attempt, error }: Arrival): void {
    // The outcome of an effect that was aborted comes too late to count.
    if (attempt && !this.open.delete(attempt.effect)) return;
    const spend = attempt?.spend;
    const index =
      this.run.journal.push(spend && entry.type !== "cancelled" ? { ...entry, spend } : entry) - 1;
    if (error) this.errors.set(index, error);
    this.interpreter.accept(index, entry);
    if (this.unwanted.length > 0) this.abortUnwanted(entry.type === "cancelled" ? error : undefined);
  }

  /** Abort listeners are user code, so they run only once the interpreter has returned. */
  private abortUnwanted(
    reason: unknown = new DOMException("The run no longer needs this step.", "AbortError"),
  ): void {
    for (const attempt of this.unwanted.splice(0)) {
      const { spend, effect } = attempt;
      if (spend) this.run.journal.push({ type: "aborted", key: effect.key, spend });
      attempt.abort(reason);
    }
  }

  private failure(attempt: Attempt, thrown: unknown): Arrival {
    const error = thrown instanceof AgbossError ? thrown : internalError(thrown);
    return { entry: { type: "failed", key: attempt.effect.key, ...this.describe(error) }, attempt, error };
  }

  private describe(error: AgbossError): Pick<FailedEntry, "classes"> & { error: RecordedError } {
    return {
      classes: this.run.app.errors.classesOf(error),
      error: { code: error.code, message: error.message },
    };
  }

  private finish(ending: Ending): void {
    this.isOver = true;
    this.resolve(ending);
  }
}

function internalError(cause: unknown): AgbossError {
  return new AgbossError("run.internal", `agboss itself failed: ${messageOf(cause)}`, { cause });
}
