import type { EventEnding, ExecutionEvent, ObservedError } from "../authoring/observers.js";
import type { Observers } from "./observers.js";
import type { Fields, Outbox } from "./outbox.js";
import type { AnyEndEvent, Trace, Work, WorkKind } from "./tracer.js";

const TRACER = "The tracer";

/** What an event says. `content` is made only if someone reads it, and is masked. */
export interface Details {
  readonly facts?: object;
  readonly content?: () => Fields;
}

export interface Opening extends Details {
  readonly kind: WorkKind;
  readonly facts: ExecutionEvent & Fields;
  /** Another worker has announced its start. */
  readonly isContinued?: boolean | undefined;
}

export interface Closing extends Details {
  readonly status: EventEnding["status"];
  readonly error?: ObservedError | undefined;
}

export interface Audience {
  readonly observers: Observers;
  readonly outbox: Outbox;
}

/** Tells the observers that have the hook. */
export function announce(
  { observers, outbox }: Audience,
  hook: string,
  { facts, content }: Details,
  error?: ObservedError,
): void {
  if (!observers.hears(hook)) return;
  outbox.post(
    () => ({ ...content?.(), message: error?.message }),
    (shown) => observers.tell(hook, { ...facts, ...withError(shown, error) }),
  );
}

function withError({ message = "", ...shown }: Fields, error: ObservedError | undefined): Fields {
  return error ? { ...shown, error: { code: error.code, message } } : shown;
}

/** A piece of work that has started. It ends once, and never after the work that it is part of. */
export class Activity {
  isOver = false;
  /** Other workers can tell from the journal that it has started, so any of them may be the one to end it. */
  isShared: boolean;
  private readonly parts = new Set<Activity>();
  private readonly began = performance.now();
  private readonly trace: Trace | undefined;

  constructor(
    private readonly audience: Audience,
    readonly opening: Opening,
    private readonly whole: Activity | undefined,
    private readonly onEnd?: () => void,
  ) {
    const { observers } = audience;
    const { kind, facts } = opening;
    this.isShared = kind === "Execution" || !!opening.isContinued;
    whole?.parts.add(this);
    this.trace = observers.safely(TRACER, () =>
      observers.tracer?.start({ kind, event: facts } as unknown as Work, whole?.trace),
    );
    if (!opening.isContinued) announce(audience, `on${kind}Start`, opening);
  }

  within<Result>(code: () => Result): Result {
    return this.trace ? this.trace.within(code) : code();
  }

  /**
   * The work goes on in another worker, which will announce its end. Only this worker's part of the trace ends.
   * Work that no other worker knows of is aborted.
   */
  leave(): void {
    if (!this.isShared) return this.end({ status: "aborted" });
    if (this.isOver) return;
    this.isOver = true;
    this.whole?.parts.delete(this);
    this.onEnd?.();
    this.leaveParts();
    const at = performance.now();
    const duration = { milliseconds: at - this.began };
    const event = { ...this.opening.facts, status: "paused", duration } as unknown as AnyEndEvent;
    this.audience.observers.safely(TRACER, () => this.trace?.end(event, at));
  }

  leaveParts(): void {
    for (const part of this.parts) part.leave();
  }

  /** `beforeEnd` announces what comes between the End of its last part and its own. */
  end(closing: Closing, beforeEnd?: () => void): void {
    if (this.isOver) return;
    this.isOver = true;
    this.whole?.parts.delete(this);
    this.onEnd?.();
    const { status, error } = closing;
    const { audience, opening, trace } = this;
    const { observers, outbox } = audience;
    for (const part of this.parts) part.end({ status: status === "paused" ? status : "aborted" });
    if (opening.kind === "Execution" && status === "failed") {
      announce(audience, "onExecutionError", { facts: opening.facts }, error);
    }
    beforeEnd?.();

    const at = performance.now();
    const duration = { milliseconds: at - this.began };
    const facts = { ...opening.facts, ...closing.facts, status, error: undefined, duration };
    const content = (): Fields => ({ ...opening.content?.(), ...closing.content?.() });
    announce(audience, `on${opening.kind}End`, { facts, content }, error);
    if (!trace) return;
    const traced = observers.tracer?.capturesContent
      ? (): Fields => ({ ...content(), message: error?.message })
      : undefined;
    outbox.post(traced, (shown) => {
      const event = { ...facts, ...withError(shown, error) } as AnyEndEvent;
      observers.safely(TRACER, () => trace.end(event, at));
    });
  }
}
