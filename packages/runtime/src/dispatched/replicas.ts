import { known, type Position, type Report } from "@agboss/core";
import type { Arrival } from "../engine/arrival.js";
import type { RunState } from "../engine/run-state.js";
import { messageOf, warn } from "../errors/agboss-error.js";
import { ApplicationStoppingError } from "../errors/app-errors.js";
import { sleep } from "../runs/real-time.js";
import type { Runner } from "../runs/runner.js";
import type { Followers } from "./follow.js";
import { Replica } from "./replica.js";
import { Reports } from "./reports.js";
import { isWaiting } from "./waiting.js";

/** How soon an effect in flight hears that another worker's entry has aborted it. */
const POLL_MS = 500;
/** One poll in so many also finds a deadline that has passed, and a run that has ended without an entry. */
const THOROUGH_EVERY = 6;
/** A replica that nothing uses is kept for the run's next effect, for this long and up to this many. */
const IDLE_MS = 60_000;
const MOST_IDLE = 1000;
const RETRY_MS = 500;
const { setInterval, clearInterval } = globalThis;

/** What an orchestrator asks of a worker. With a `key`, it is that effect; without, only to catch up. */
export interface Assignment {
  readonly executionId: string;
  readonly position: Position | undefined;
  readonly key?: string | undefined;
  /** An earlier orchestrator, or the embedded engine, may have begun the effect. */
  readonly isInherited?: boolean | undefined;
  /** The orchestrator's own user has cancelled the run. */
  readonly cancels?: boolean | undefined;
}

interface Use {
  readonly replica: Replica;
  users: number;
  idleSince: number;
  isPolling: boolean;
}

/** A worker's side of the runs that it is given effects of. */
export class Replicas {
  private readonly uses = new Map<string, Use>();
  private readonly idle = new Set<Use>();
  private readonly reports: Reports;
  private polls = 0;
  private readonly timer = setInterval(() => this.poll(), POLL_MS).unref();

  constructor(
    private readonly runner: Runner,
    private readonly followers: Followers,
  ) {
    this.reports = new Reports(runner.app);
  }

  /** It throws only if nothing of the user's has run, or the worker is stopping; so it is safe to ask again. */
  async carryOut(assignment: Assignment, isRepeat: boolean): Promise<Report> {
    const { executionId, position, key, cancels } = assignment;
    const use = this.use(executionId);
    const { replica } = use;
    try {
      if (cancels) await this.runner.app.store.pauses.requestCancel(executionId);
      const news = { isRepeat };
      if (key === undefined || !position) {
        const isUnknown = (state: RunState): boolean => this.reports.versionOf(state) !== position?.version;
        return await replica.advance({ ...news, isUnknown }, () =>
          this.reportOf(replica, (state) => this.reports.since(state, position)),
        );
      }
      const { beforeEffect } = this.runner;
      if (beforeEffect) await replica.advance(news, () => beforeEffect(replica, key));
      const arrival = await replica.advance(news, () => {
        const open = replica.end ? undefined : replica.copy?.state.agenda.open.get(key);
        if (!open || isWaiting(open) || this.runner.isStopping) return undefined;
        return replica.performances.join(open, isRepeat || !!assignment.isInherited);
      });
      if (!arrival && this.runner.isStopping) {
        // What it has spent so far still counts.
        if (replica.performances.aborted.length > 0) await replica.advance({}, () => undefined);
        throw stopping();
      }
      return await this.store(replica, arrival, position);
    } finally {
      this.release(use);
    }
  }

  halt(): void {
    for (const { replica } of this.uses.values()) replica.abandon(stopping());
  }

  close(): void {
    clearInterval(this.timer);
    for (const use of this.idle) this.evict(use);
  }

  /** Asking again would run the effect again, so a store that is away is waited for. */
  private async store(replica: Replica, arrival: Arrival | undefined, position: Position): Promise<Report> {
    const report = (): Report =>
      this.reportOf(replica, (state) =>
        this.reports.after(state, position, arrival && replica.entries.get(arrival)),
      );
    for (let tries = 1; ; tries++) {
      try {
        return await replica.advance({ arrival }, report);
      } catch (error) {
        if ((!arrival && replica.performances.aborted.length === 0) || this.runner.isStopping) throw error;
        if (tries === 2) {
          warn(`An outcome of the run ${replica.executionId} waits to be stored: ${messageOf(error)}`);
        }
        await sleep(RETRY_MS);
      }
    }
  }

  private reportOf({ end, copy }: Replica, write: (state: RunState) => Report): Report {
    if (end) return { version: "", length: 0, facts: [], end };
    const { state, waiting } = known(copy, "a run's copy");
    const at = waiting.dueAt;
    return {
      ...write(state),
      deadline: at === undefined ? undefined : { at, inMs: at - state.run.app.now() },
    };
  }

  private use(executionId: string): Use {
    let use = this.uses.get(executionId);
    if (!use) {
      const replica = new Replica(this.runner, executionId, (errors) =>
        this.followers.hear(executionId, errors),
      );
      this.uses.set(executionId, (use = { replica, users: 0, idleSince: 0, isPolling: false }));
    }
    use.users++;
    this.idle.delete(use);
    return use;
  }

  private release(use: Use): void {
    if (--use.users > 0) return;
    use.idleSince = performance.now();
    this.idle.add(use);
    const [oldest] = this.idle;
    if (use.replica.end || !use.replica.copy) this.evict(use);
    else if (oldest && this.idle.size > MOST_IDLE) this.evict(oldest);
  }

  private evict(use: Use): void {
    use.replica.unload();
    this.idle.delete(use);
    this.uses.delete(use.replica.executionId);
  }

  private poll(): void {
    for (const use of this.idle) if (performance.now() - use.idleSince > IDLE_MS) this.evict(use);
    const busy = [...this.uses.values()].filter((use) => !use.isPolling && !use.replica.performances.isEmpty);
    if (busy.length === 0) return;
    const isThorough = ++this.polls % THOROUGH_EVERY === 0;
    // A worker that is full gets no catch-up, so it reads the inboxes too.
    const inboxes = (async () =>
      this.runner.app.store.pauses.findInboxes(busy.map(({ replica }) => replica.executionId)))();
    const withMail = inboxes.then((found) => new Set(found.map(({ executionId }) => executionId)));
    for (const use of busy) {
      const { replica } = use;
      use.isPolling = true;
      // A look that fails is made up for by the next.
      void withMail
        .then((ids) => replica.look(isThorough || ids.has(replica.executionId)))
        .catch(() => undefined)
        .finally(() => (use.isPolling = false));
    }
  }
}

function stopping(): ApplicationStoppingError {
  return new ApplicationStoppingError("The worker closed before the step ended. Another will run it again.");
}
