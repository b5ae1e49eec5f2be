import { AsyncResource } from "node:async_hooks";
import { OBSERVER_HOOKS } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { copy } from "../dto/copy.js";
import { isThenable } from "../engine/awaitable.js";
import type { RunState } from "../engine/run-state.js";
import { messageOf } from "../errors/agboss-error.js";
import type { Duration } from "../units/units.js";
import { observeModel, observeRejection, observeSearch } from "./calls.js";
import { Observation, type Stretch } from "./observation.js";
import type { Tracer } from "./tracer.js";

const MAX_FLUSH_MS = 5000;
/** A hook that always fails would otherwise warn at every step. */
const QUIET_MS = 60_000;

interface Listener {
  /** As `Class.hook`. */
  readonly name: string;
  readonly call: (event: object) => unknown;
}

/** An app's observers and its tracer. Nothing that they do reaches a run. */
export class Observers {
  // The rest of the runtime reaches these only from here, so that an app without observers does not load them.
  readonly observeModel = observeModel;
  readonly observeSearch = observeSearch;
  readonly observeRejection = observeRejection;

  private readonly listeners = new Map<string, Listener[]>();
  private readonly pending = new Set<Promise<unknown>>();
  private readonly quietUntil = new Map<string, number>();
  /** Hooks run in the asynchronous context that the app started in, so no step's live context is theirs. */
  private readonly outside = new AsyncResource("agboss.observers");

  private constructor(
    private readonly app: Assembly,
    readonly tracer: Tracer | undefined,
  ) {}

  /** Gives nothing for an app that nothing observes. */
  static of(app: Assembly, tracer: Tracer | undefined): Observers | undefined {
    const { part } = app.links.root;
    const ids = part.kind === "application" ? (part.observers ?? []) : [];
    if (ids.length === 0 && !tracer) return undefined;
    const observers = new Observers(app, tracer);
    for (const { type, part } of ids.map((id) => app.links.get(id))) {
      observers.add(part.className, app.container.get(type) as object);
    }
    return observers;
  }

  observe(state: RunState, how?: Stretch): Observation {
    return new Observation(this, state, how);
  }

  hears(hook: string): boolean {
    return this.listeners.has(hook);
  }

  tell(hook: string, event: object): void {
    for (const { name, call } of this.listeners.get(hook) ?? []) {
      const result = this.safely(name, () => this.outside.runInAsyncScope(call, undefined, copy(event)));
      if (isThenable(result)) this.track(name, result);
    }
  }

  safely<Result>(who: string, code: () => Result): Result | undefined {
    try {
      return code();
    } catch (error) {
      this.warn(who, error);
      return undefined;
    }
  }

  /** Keeps work that `flush` should wait for. */
  track(who: string, work: PromiseLike<unknown>): void {
    const tracked = Promise.resolve(work)
      .catch((error: unknown) => this.warn(who, error))
      .finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
  }

  /** Waits for the hooks that are still at work. The time is real, so that a clock that stands still cannot hang a close. */
  async flush({ milliseconds }: Duration): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const timeUp = new Promise(
      (resolve) => (timer = setTimeout(resolve, Math.min(milliseconds, MAX_FLUSH_MS))),
    );
    const settled = async (): Promise<void> => {
      while (this.pending.size > 0) await Promise.all(this.pending);
    };
    await Promise.race([settled(), timeUp]);
    clearTimeout(timer);
  }

  private add(className: string, instance: object): void {
    const methods = instance as Partial<Record<string, Listener["call"]>>;
    for (const hook of OBSERVER_HOOKS.filter((one) => typeof methods[one] === "function")) {
      const listener: Listener = { name: `${className}.${hook}`, call: (event) => methods[hook]?.(event) };
      this.listeners.set(hook, [...(this.listeners.get(hook) ?? []), listener]);
    }
  }

  private warn(who: string, error: unknown): void {
    const now = this.app.now();
    if (now < (this.quietUntil.get(who) ?? -Infinity)) return;
    this.quietUntil.set(who, now + QUIET_MS);
    process.emitWarning(`${who} failed: ${messageOf(error)}`, {
      type: "AgbossWarning",
      code: "observer.failed",
    });
  }
}
