import type { Content } from "../../serving/index.js";
import { settlesWithin, untilAborted, withSignals } from "../../signals.js";
import type { CancelTask, Exchange, Transport } from "./transport.js";
import type { A2ACall, A2AReply } from "./types.js";

/** How long a call that was given up waits to learn its task's id, and then for the cancel. */
const CANCEL_WAIT_MS = 5000;

/** One call. The caller may leave at once, but the request outlives it until there is a task to cancel. */
export class Call implements Exchange {
  readonly threadId: string | undefined;
  readonly taskId: string | undefined;
  readonly skill: string | undefined;
  quote = (words: string): string => words;
  private readonly ended = new AbortController();
  readonly signal: AbortSignal = this.ended.signal;
  private cancel: CancelTask | undefined;
  private acceptedId: string | undefined;
  private release: (() => Promise<void>) | undefined;
  private hasLeft = false;
  private settle!: () => void;
  /** The task is known, or never will be. */
  private readonly settled = new Promise<void>((resolve) => (this.settle = resolve));

  constructor(
    readonly content: Content,
    private readonly options: A2ACall,
  ) {
    ({ threadId: this.threadId, taskId: this.taskId, skill: this.skill } = options);
  }

  /** When a signal aborts, it rejects with that one's reason. `cleanUp` never rejects. */
  start(
    transport: Transport,
    signals: readonly AbortSignal[],
  ): { reply: Promise<A2AReply>; cleanUp: Promise<void> } {
    const reply = withSignals(signals, (signal) => {
      signal.addEventListener("abort", () => (this.hasLeft = true));
      return untilAborted(this.follow(transport).finally(this.settle), signal);
    });
    const cleanUp = reply
      .then(
        () => this.ended.abort(),
        () => this.giveUp(),
      )
      .then(() => this.release?.());
    return { reply, cleanUp };
  }

  sending(cancel: CancelTask): void {
    if (this.hasLeft) throw new Error("The call was given up.");
    this.cancel = cancel;
  }

  accepted(taskId: string): void {
    this.acceptedId = taskId;
    this.settle();
  }

  afterwards(release: () => Promise<void>): void {
    if (this.signal.aborted) void release();
    else this.release = release;
  }

  private async follow(transport: Transport): Promise<A2AReply> {
    const progress = transport.carry(this);
    for (;;) {
      const next = await progress.next();
      if (next.done) return next.value;
      if (!this.hasLeft) await this.options.onEvent?.(next.value);
    }
  }

  private async giveUp(): Promise<void> {
    const { cancel } = this;
    if (cancel && this.taskId === undefined) await settlesWithin(this.settled, CANCEL_WAIT_MS);
    // An answer that was only refused leaves its task waiting for a better one.
    const taskId = this.acceptedId ?? (this.hasLeft ? this.taskId : undefined);
    this.ended.abort();
    if (!cancel || taskId === undefined) return;
    const late = new AbortController();
    // Nobody is left to hear that it failed, as it does for a task that has just ended.
    await settlesWithin(cancel(taskId, late.signal), CANCEL_WAIT_MS);
    late.abort();
  }
}
