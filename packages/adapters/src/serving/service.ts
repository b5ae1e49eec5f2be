import { createHash } from "node:crypto";
import {
  AgbossError,
  type Answer,
  type AnyClass,
  type App,
  checkCall,
  checkId,
  cursorAfter,
  type EmbeddedApp,
  type ExecutionRecord,
  insideOf,
  invalid,
  isRecord,
  journalOf,
  openPausesOf,
  parseCursor,
  type RunEvent,
  ThreadOwnerError,
  unknownRun,
} from "@agboss/runtime";
import { type Offer, type OfferedStart, offerOf } from "./offer.js";
import type { Client } from "./principal.js";
import { type Problem, problemOf } from "./problems.js";
import { type RunStatus, statusOf } from "./run-status.js";

export interface ServiceOptions {
  /** The starts to serve; all of the app's by default. */
  readonly starts?: readonly AnyClass[] | undefined;
  /** Hears of the server's own failures, which callers are told nothing of. By default they go to stderr. */
  readonly onError?: ((error: unknown) => void) | undefined;
}

export interface NewRun {
  readonly start: OfferedStart;
  readonly input: unknown;
  readonly thread?: string | undefined;
  readonly metadata?: Readonly<Record<string, string>> | undefined;
  /** In place of `thread`. The same caller with the same key gets the first run again, for as long as it is stored. */
  readonly idempotencyKey?: string | undefined;
}

export interface RunRef {
  readonly executionId: string;
  readonly thread: string;
}

export interface Reading {
  /** A cursor of this run. Without it, the run is read from its start. */
  readonly after?: string | undefined;
  /** `rest` also ends the reading when the run is paused. */
  readonly until: "rest" | "end";
  /** Aborting it ends the reading, and not the run. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * An app as every binding sees it. A run belongs to the store and not to a request, so nothing is kept here, a client
 * may leave and come back, and any process can answer. Another's run is one that does not exist.
 */
export class WorkflowService {
  readonly offer: Offer;
  readonly onError: (error: unknown) => void;

  constructor(
    readonly app: App,
    caller: string,
    { starts, onError = console.error }: ServiceOptions = {},
  ) {
    if (typeof onError !== "function") throw invalid(`\`onError\` of ${caller}`, "a function");
    this.offer = offerOf(insideOf(app, caller), starts);
    this.onError = onError;
  }

  problemOf(error: unknown): Problem {
    return problemOf(error, this.onError);
  }

  /** Resolves once the run is in the store. */
  async begin(client: Client, { start, input, metadata, idempotencyKey, ...named }: NewRun): Promise<RunRef> {
    const { executions } = this.inside.assembly.store;
    const scope = { owner: client?.owner, tenant: client?.tenant };
    const tenantId = checkCall("execute", { ...scope, ...named }, ["thread"]);
    if (idempotencyKey !== undefined && named.thread !== undefined) {
      throw invalid("A request with an idempotency key", "one that names no thread");
    }
    const thread = idempotencyKey === undefined ? named.thread : threadFor(client, idempotencyKey);
    const earlier = async (): Promise<RunRef | undefined> => {
      if (thread === undefined) return undefined;
      const key = { tenantId, threadId: thread };
      const found = await executions.findThread(key);
      // The store would let anyone onto a thread that has no owner.
      if (found && found.owner !== client?.owner) throw new ThreadOwnerError(thread);
      const [run] = found && idempotencyKey !== undefined ? await executions.list({ ...key, limit: 1 }) : [];
      return run && { executionId: run.executionId, thread };
    };
    const { execution, executionContext } = client ?? {};
    const options = { ...scope, thread, metadata, execution, executionContext };
    try {
      return (
        (await earlier()) ??
        (await this.detached<RunRef>((accept) =>
          this.inside.begin(start.type, input, options, ({ executionId, threadId }) =>
            accept({ executionId, thread: threadId }),
          ),
        ))
      );
    } catch (error) {
      const isRepeat = idempotencyKey !== undefined && (error as AgbossError).code === "run.thread-busy";
      const first = isRepeat && (await earlier());
      if (first) return first;
      throw error;
    }
  }

  async status(client: Client, executionId: string): Promise<RunStatus> {
    const { assembly, runner } = this.inside;
    checkId("The run's id", executionId);
    return runner.admit(async () => {
      const inboxes = await assembly.store.pauses.findInboxes([executionId]);
      return statusOf(assembly, await this.own(client, executionId), inboxes.length > 0);
    }, "whileDraining");
  }

  /** The cursor after which a run's events are news. */
  async cursor(client: Client, executionId: string): Promise<string> {
    await this.own(client, executionId);
    return this.endOf(executionId);
  }

  /** Refuses at once, or gives the events. The last is a `result` or a `run-failed`, unless the reader leaves. */
  async events(
    client: Client,
    executionId: string,
    reading: Reading,
  ): Promise<AsyncIterableIterator<RunEvent>> {
    const { threadId, tenantId: tenant, owner } = await this.own(client, executionId);
    const { after = cursorAfter(executionId, 0), until, signal } = reading;
    if (parseCursor(after).executionId !== executionId) throw invalid("`after`", "a cursor of this run");
    const events = this.app.watch(threadId, { after, owner, tenant, signal });
    return until === "end" ? events : untilRest(events);
  }

  /** Waits until the run has paused or ended, or the signal aborts, and says how it stands then. */
  async rested(client: Client, executionId: string, signal?: AbortSignal): Promise<RunStatus> {
    const status = await this.status(client, executionId);
    if (status.status !== "running") return status;
    const events = await this.events(client, executionId, { until: "rest", signal });
    while (!(await events.next()).done);
    return this.status(client, executionId);
  }

  /**
   * Resolves once the answer is in the store, with the cursor of what follows from it. One who answers for a role is
   * not the run's owner, and gets none.
   */
  async answer(client: Client, executionId: string, answer: Answer): Promise<{ readonly cursor?: string }> {
    if (!isRecord(answer)) throw invalid("An answer", "an object");
    const record = await this.find(client, executionId);
    const open = await openPausesOf(this.inside.assembly, executionId);
    const role = open.find(({ pauseId }) => pauseId === answer.pauseId)?.role;
    const isOwner = record.owner === client?.owner;
    const isForRole = !isOwner && role !== undefined && !!client?.roles?.includes(role);
    if (!isOwner && !isForRole) throw unknownRun(executionId);

    // With an id, the answer cannot reach a later run of the thread.
    const [only, another] = open.filter((pause) => pause.role === undefined);
    const pauseId = answer.pauseId ?? (another ? undefined : only?.pauseId);
    if (record.status !== "running" && record.status !== "paused") {
      throw new AgbossError("run.not-paused", `The run ${executionId} is ${record.status}.`);
    }
    const who = isForRole
      ? { answeredBy: client?.owner, role }
      : { owner: record.owner, executionContext: client?.executionContext };
    const cursor = isOwner ? await this.endOf(executionId) : undefined;
    const options = { ...who, tenant: record.tenantId };
    await this.detached<undefined>((accept) =>
      this.inside.answer(record.threadId, { ...answer, pauseId }, options, () => accept(undefined)),
    );
    return cursor === undefined ? {} : { cursor };
  }

  /** A run that has ended is left as it is. One that is running may take a moment, or catch the cancel. */
  async cancel(client: Client, executionId: string): Promise<{ readonly cancelled: boolean }> {
    const { threadId, tenantId: tenant, owner } = await this.own(client, executionId);
    const executionContext = client?.executionContext;
    return this.inside.cancelRun(threadId, executionId, { owner, tenant, executionContext });
  }

  /** The run that is running or paused on one of the caller's threads. */
  async activeOn(client: Client, threadId: string): Promise<string | undefined> {
    checkId("The thread", threadId);
    const key = { tenantId: tenantIdOf(client), threadId };
    const thread = await this.inside.assembly.store.executions.findThread(key);
    return thread?.owner === client?.owner ? thread?.activeExecutionId : undefined;
  }

  private get inside(): EmbeddedApp {
    return insideOf(this.app, "a service");
  }

  private async endOf(executionId: string): Promise<string> {
    return cursorAfter(executionId, (await journalOf(this.inside.assembly, executionId)).length);
  }

  private async find(client: Client, executionId: string): Promise<ExecutionRecord> {
    checkId("The run's id", executionId);
    const record = await this.inside.assembly.store.executions.find(executionId);
    const isServed = this.offer.starts.some(({ workflow }) => workflow === record?.workflow);
    if (record?.tenantId !== tenantIdOf(client) || !isServed) throw unknownRun(executionId);
    return record;
  }

  private async own(client: Client, executionId: string): Promise<ExecutionRecord> {
    const record = await this.find(client, executionId);
    if (record.owner !== client?.owner) throw unknownRun(executionId);
    return record;
  }

  /** Rejects only if the call is refused. How the run ends is in the store; only the server's own faults are reported. */
  private detached<Accepted>(
    call: (accept: (value: Accepted) => void) => Promise<unknown>,
  ): Promise<Accepted> {
    return new Promise((resolve, reject) => {
      let isAccepted = false;
      call((value) => {
        isAccepted = true;
        resolve(value);
      }).catch((error: unknown) => {
        if (!isAccepted) reject(error as Error);
        else if (/^(store\.|temporal\.|run\.internal)/.test((error as AgbossError).code)) this.onError(error);
      });
    });
  }
}

function tenantIdOf(client: Client): string {
  return checkCall("execute", { owner: client?.owner, tenant: client?.tenant }, []);
}

function threadFor(client: Client, key: string): string {
  checkId("An idempotency key", key);
  return `key-${createHash("sha256")
    .update(JSON.stringify([client?.owner ?? null, key]))
    .digest("base64url")}`;
}

/** Not a generator, whose `return` would wait for the next event. */
function untilRest(events: AsyncIterableIterator<RunEvent>): AsyncIterableIterator<RunEvent> {
  const leave = async (): Promise<IteratorResult<RunEvent>> => {
    await events.return?.();
    return { done: true, value: undefined };
  };
  return {
    async next() {
      const next = await events.next();
      if (!next.done && next.value.type === "result") await leave();
      return next;
    },
    return: leave,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
