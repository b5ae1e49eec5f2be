import { constants } from "node:os";
import type { App } from "@agboss/runtime";
import { CommandError } from "../failure.js";
import { stderr } from "../terminal/output.js";
import { isCoded } from "./run-failure.js";

/** npm passes on a Ctrl-C that the terminal has already sent, so one press can arrive twice. */
const ECHO_MILLISECONDS = 500;
const DRAIN_SECONDS = 5;
/** How long a process that stops at once may take to give up its leases. */
const RELEASE_MILLISECONDS = 1000;

export class InterruptedError extends CommandError {
  override readonly exitCode: number;

  constructor(signal: NodeJS.Signals) {
    super(`The command was stopped by ${signal}.`, { code: "cli.interrupted" });
    this.exitCode = 128 + constants.signals[signal];
  }
}

/** Turns whatever would kill the process around users' code into an orderly end, in which no run is lost. */
export class Supervisor {
  /** The app that a signal drains. */
  app: App | undefined;
  /** Why the command has to end early. */
  interruption: CommandError | undefined;
  private signalledAt: number | undefined;
  private isDraining = false;
  private run: AbortController | undefined;
  private wait: { readonly reject: (error: Error) => void; readonly isPatient: boolean } | undefined;

  /** `whatRemains` says what becomes of the runs of a command that is stopped at once. */
  constructor(private readonly whatRemains: () => string) {
    for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, this.onSignal);
    process.on("uncaughtException", (cause) => {
      const message = "The project's code threw an error outside any step.";
      this.interrupt(new CommandError(message, { code: "cli.uncaught-error", cause }));
      this.run?.abort();
    });
    // A live run keeps the process alive, so only a hook or a module can stall it.
    process.on("beforeExit", () => {
      const message = "The project's code waits for a promise that nothing is left to settle.";
      this.wait?.reject(new CommandError(message, { code: "cli.stalled" }));
    });
  }

  /** Makes a call that drives a run, which Ctrl-C cancels. */
  async cancellable<Result>(call: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.interruption) throw this.interruption;
    this.run = new AbortController();
    try {
      return await call(this.run.signal);
    } catch (error) {
      throw this.explained(error);
    } finally {
      this.run = undefined;
    }
  }

  /** Takes back a Ctrl-C that has cancelled its run, so that the command can go on. */
  carryOn(): void {
    if (this.isDraining || !(this.interruption instanceof InterruptedError)) return;
    this.interruption = undefined;
    this.signalledAt = undefined;
  }

  /** Does work that is meant to end by a signal, which is then no failure. A second signal still stops at once. */
  async untilSignalled(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InterruptedError)) throw error;
      this.interruption = undefined;
    }
  }

  /** Waits for work that cannot be aborted, and gives it up at an interruption. */
  async unlessInterrupted<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.interruption) throw this.interruption;
    return this.waitFor(work(), false);
  }

  /** Waits for work even after an interruption, for as long as it can still end. */
  unlessStalled<Result>(work: Promise<Result>): Promise<Result> {
    return this.waitFor(work, true);
  }

  private async waitFor<Result>(work: Promise<Result>, isPatient: boolean): Promise<Result> {
    const givenUp = new Promise<never>((_resolve, reject) => (this.wait = { reject, isPatient }));
    try {
      return await Promise.race([work, givenUp]);
    } finally {
      this.wait = undefined;
    }
  }

  private interrupt(reason: CommandError): void {
    this.interruption ??= reason;
    if (!this.wait?.isPatient) this.wait?.reject(this.interruption);
  }

  /** The uncaught error that cancelled a run says more than the cancellation does. */
  private explained(error: unknown): unknown {
    if (!this.interruption || !isCoded(error) || error.code !== "workflow.cancelled") return error;
    if (this.interruption instanceof InterruptedError) return Object.assign(error, { cause: undefined });
    const { executionId, thread, path, spend, compensations } = error;
    return Object.assign(this.interruption, { executionId, thread, path, spend, compensations });
  }

  private readonly onSignal = (signal: NodeJS.Signals): void => {
    const error = new InterruptedError(signal);
    if (this.signalledAt !== undefined) {
      if (performance.now() - this.signalledAt > ECHO_MILLISECONDS) this.stopAtOnce(error);
      return;
    }
    this.signalledAt = performance.now();
    const isIdle = this.wait !== undefined;
    this.interrupt(error);
    if (signal === "SIGINT" && this.run) {
      stderr.line("Cancelling the run, and undoing its steps. Press Ctrl-C again to stop at once.");
      this.run.abort();
      return;
    }
    this.isDraining = true;
    if (isIdle) return;
    stderr.line(`Stopping within ${DRAIN_SECONDS} seconds. Press Ctrl-C to stop at once.`);
    void this.closeWithin(DRAIN_SECONDS * 1000);
  };

  private stopAtOnce({ exitCode }: InterruptedError): void {
    this.isDraining = true;
    process.exitCode = exitCode;
    stderr.line(`Stopped. ${this.whatRemains()}`);
    const exit = (): never => process.exit(exitCode);
    setTimeout(exit, RELEASE_MILLISECONDS);
    void this.closeWithin(0).then(exit);
  }

  /** The command's own call of `close` reports what goes wrong in it. */
  private async closeWithin(milliseconds: number): Promise<void> {
    await this.app?.close({ timeout: { milliseconds } }).catch(() => undefined);
  }
}
