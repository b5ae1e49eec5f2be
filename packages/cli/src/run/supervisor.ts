import { constants } from "node:os";
import { CommandError } from "../failure.js";
import { stderr } from "../terminal/output.js";

/** npm passes on a Ctrl-C that the terminal has already sent, so one press can arrive twice. */
const ECHO_MILLISECONDS = 500;

class InterruptedError extends CommandError {
  override readonly exitCode: number;

  constructor(signal: NodeJS.Signals) {
    super(`The run was cancelled by ${signal}.`, { code: "workflow.cancelled" });
    this.exitCode = 128 + constants.signals[signal];
  }
}

/** Turns whatever would kill the process around users' code into an error, so that the app is still closed. */
export class Supervisor {
  private readonly controller = new AbortController();
  /** Aborted at the first interruption, with a `CommandError` as its reason. */
  readonly signal: AbortSignal = this.controller.signal;
  private interruptedAt: number | undefined;
  private rejectWait: ((error: Error) => void) | undefined;

  constructor() {
    for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, this.onSignal);
    process.on("uncaughtException", (cause) => {
      const message = "The project's code threw an error outside any step.";
      this.controller.abort(new CommandError(message, { code: "cli.uncaught-error", cause }));
    });
    process.on("beforeExit", () => {
      const message = "The project's code waits for a promise that nothing is left to settle.";
      const error = new CommandError(message, { code: "cli.stalled" });
      if (this.signal.aborted) this.rejectWait?.(error);
      else this.controller.abort(error);
      // Node emits this event again only if there has been more to do since.
      if (this.rejectWait) setImmediate(() => undefined);
    });
  }

  /** Waits for work that cannot be aborted, and gives it up at an interruption. */
  unlessInterrupted<Result>(work: Promise<Result>): Promise<Result> {
    const interrupted = new Promise<never>((_resolve, reject) => {
      this.signal.addEventListener("abort", () => {
        reject(this.signal.reason as Error);
      });
    });
    return Promise.race([work, interrupted]);
  }

  /** Waits for work even after an interruption, for as long as it can still end. */
  async unlessStalled<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await Promise.race([work, new Promise<never>((_resolve, reject) => (this.rejectWait = reject))]);
    } finally {
      this.rejectWait = undefined;
    }
  }

  private readonly onSignal = (signal: NodeJS.Signals): void => {
    const error = new InterruptedError(signal);
    if (this.interruptedAt === undefined) {
      this.interruptedAt = performance.now();
      stderr.line("Stopping. Press Ctrl-C again to quit at once.");
      this.controller.abort(error);
    } else if (performance.now() - this.interruptedAt > ECHO_MILLISECONDS) {
      process.exit(error.exitCode);
    }
  };
}
