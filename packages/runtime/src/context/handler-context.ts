import { resolve, type Visit } from "@agboss/core";
import { copy } from "../dto/copy.js";
import type { Attempt } from "../engine/attempt.js";

export interface RunContext {
  /** The run's `executionId`, in nested workflows too. */
  readonly runId: string;
  readonly threadId: string;
  /** Aborted when this handler's result is no longer wanted: on a cancel, a timeout, or a sibling's failure. */
  readonly signal: AbortSignal;
  readonly metadata: Readonly<Record<string, string>>;
  readonly owner: string | undefined;
}

interface CallerContext<Call> {
  readonly run: RunContext;
  /** What the caller passed to `execute`. It is never stored or sent anywhere. */
  readonly executionContext: Call | undefined;
  /** Unique to this visit or call. Pass it to an outside API, so that a repeat is filtered there. */
  readonly idempotencyKey: string;
}

/** The second argument of an action's, a code router's and a finish's handler. */
export interface ActionContext<Call = unknown, Item = unknown> extends CallerContext<Call> {
  /** In a launch over a list: the item, or the batch when `batchSize` is above 1. */
  readonly item: Item | undefined;
  readonly itemIndex: number | undefined;
}

/** The second argument of a tool's `run`. */
export interface ToolContext<Call = unknown> extends CallerContext<Call> {
  /** The call's idempotency key. It never comes from the provider, whose ids repeat. */
  readonly callId: string;
}

/** Most handlers read none of this, so each part is made when it is first read. */
export class HandlerContext implements ActionContext, ToolContext {
  readonly #attempt: Attempt;
  readonly #visit: Visit;
  #run: RunContext | undefined;
  #item: unknown;

  constructor(attempt: Attempt, visit: Visit) {
    this.#attempt = attempt;
    this.#visit = visit;
  }

  get run(): RunContext {
    const attempt = this.#attempt;
    const { executionId, threadId, metadata, owner } = attempt.run;
    return (this.#run ??= {
      runId: executionId,
      threadId,
      metadata,
      owner,
      get signal() {
        return attempt.signal;
      },
    });
  }

  get executionContext(): unknown {
    return this.#attempt.run.executionContext;
  }

  get idempotencyKey(): string {
    const { run, effect } = this.#attempt;
    return `${run.executionId}:${(("call" in effect && effect.call) || effect).key}`;
  }

  get callId(): string {
    return this.idempotencyKey;
  }

  get item(): unknown {
    const { item } = this.#visit;
    return (this.#item ??= item && copy(resolve(this.#attempt.run.journal, item)));
  }

  get itemIndex(): number | undefined {
    return this.#visit.itemIndex;
  }
}
