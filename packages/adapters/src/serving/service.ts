import {
  AgbossError,
  type Answer,
  type AnyClass,
  type App,
  type Assembly,
  checkCall,
  checkId,
  cursorAfter,
  type EmbeddedApp,
  type ExecutionRecord,
  insideOf,
  invalid,
  isRecord,
  journalOf,
  type OpenPause,
  openPausesOf,
  type Page,
  parseCursor,
  type RunEvent,
  ThreadOwnerError,
  type ThreadRecord,
  unknownRun,
  UnknownThreadError,
} from "@agboss/runtime";
import { isForCallers, shownFailure } from "./failures.js";
import { checkSameRequest, firstRunOn, isKeyThread, threadFor, Turns } from "./idempotency.js";
import { type Offer, type OfferedStart, offerOf } from "./offer.js";
import type { Client } from "./principal.js";
import { type Problem, problemOf } from "./problems.js";
import { type RunStatus, statusOf } from "./run-status.js";
import { servedEvents } from "./served-events.js";

export interface ServiceOptions {
  /** The starts to serve; all of the app's by default. */
  readonly starts?: readonly AnyClass[] | undefined;
  /** Hears of the failures that callers are not told the reason of. By default they go to stderr. */
  readonly onError?: ((error: unknown) => void) | undefined;
  /** Tells callers the message of what a step, a tool or a model provider failed with. Never its stack. */
  readonly exposeErrors?: boolean | undefined;
}

export interface NewRun {
  readonly start: OfferedStart;
  readonly input: unknown;
  readonly thread?: string | undefined;
  readonly metadata?: Readonly<Record<string, string>> | undefined;
  /** In place of `thread`. The same caller with the same key gets the first run again, for as long as it is stored. */
  readonly idempotencyKey?: string | undefined;
  /** Refuses a key that came with another start or input before, in place of giving that run. */
  readonly refusesReuse?: boolean | undefined;
}

export interface PauseQuery {
  /** One that the caller holds. Without it, the pauses of their own runs. */
  readonly role?: string | undefined;
  readonly limit?: number | undefined;
  readonly cursor?: string | undefined;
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

export interface RunFilter {
  readonly thread?: string | undefined;
  readonly status?: RunStatus["status"] | undefined;
  readonly cursor?: number | undefined;
}

const RUNS_A_READ = 250;

/**
 * An app as every binding sees it. A run belongs to the store and not to a request, so nothing is kept here, a client
 * may leave and come back, and any process can answer. Another's run is one that does not exist.
 */
export class WorkflowService {
  readonly offer: Offer;
  /** It never throws. */
  readonly onError: (error: unknown) => void;
  private readonly exposesErrors: boolean;
  private readonly turns = new Turns();

  constructor(
    readonly app: App,
    caller: string,
    { starts, onError = console.error, exposeErrors = false }: ServiceOptions = {},
  ) {
    if (typeof onError !== "function") throw invalid(`\`onError\` of ${caller}`, "a function");
    if (typeof exposeErrors !== "boolean") throw invalid(`\`exposeErrors\` of ${caller}`, "true or false");
    this.offer = offerOf(insideOf(app, caller), starts);
    this.exposesErrors = exposeErrors;
    this.onError = (error) => {
      new Promise((resolve) => resolve(onError(error))).catch(console.error);
    };
  }

  problemOf(error: unknown): Problem {
    return problemOf(error, this.onError);
  }

  /** Resolves once the run is in the store. */
  async begin(client: Client, run: NewRun): Promise<RunRef> {
    const { thread, idempotencyKey } = run;
    const tenantId = tenantIdOf(client);
    if (idempotencyKey === undefined) {
      // Whoever began such a thread by its name would take another's key from them.
      if (thread !== undefined && !(await this.hasThread(client, thread)) && isKeyThread(thread)) {
        throw invalid("A new thread's name", "unlike those of idempotency keys");
      }
      return this.start(client, run, thread);
    }
    if (thread !== undefined) throw invalid("A request with an idempotency key", "one that names no thread");

    const threadId = threadFor(client, idempotencyKey);
    const earlier = (): Promise<RunRef | undefined> =>
      this.reading(async (assembly) => {
        const first =
          (await this.hasThread(client, threadId)) && (await firstRunOn(assembly, { tenantId, threadId }));
        if (!first) return undefined;
        if (run.refusesReuse) await checkSameRequest(assembly, first, run.start, run.input);
        return { executionId: first.executionId, thread: threadId };
      });
    return this.turns.take(`${threadId}${tenantId}`, async () => {
      try {
        return (await earlier()) ?? (await this.start(client, run, threadId));
      } catch (error) {
        // Another process has begun it meanwhile.
        const first = (error as AgbossError).code === "run.thread-busy" && (await earlier());
        if (first) return first;
        throw error;
      }
    });
  }

  async status(client: Client, executionId: string): Promise<RunStatus> {
    checkId("The run's id", executionId);
    return this.reading(async (assembly) => {
      const inboxes = await assembly.store.pauses.findInboxes([executionId]);
      const status = await statusOf(assembly, await this.own(client, executionId), inboxes.length > 0);
      return status.error ? { ...status, error: shownFailure(status.error, this.exposesErrors) } : status;
    });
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
    return servedEvents(events, until, this.exposesErrors);
  }

  /** Waits until the run has paused or ended, or the signal aborts, and says how it stands then. */
  rested(client: Client, executionId: string, signal?: AbortSignal): Promise<RunStatus> {
    return this.reading(async () => {
      const status = await this.status(client, executionId);
      if (status.status !== "running") return status;
      const events = await this.events(client, executionId, { until: "rest", signal });
      while (!(await events.next()).done);
      return this.status(client, executionId);
    });
  }

  /**
   * Resolves once the answer is in the store, with the cursor of what follows from it. One who answers for a role is
   * not the run's owner, and gets none.
   */
  async answer(client: Client, executionId: string, answer: Answer): Promise<{ readonly cursor?: string }> {
    if (!isRecord(answer)) throw invalid("An answer", "an object");
    const record = await this.find(client, executionId);
    const open = await this.reading((assembly) => openPausesOf(assembly, executionId));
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
    const { cancelled } = await this.inside.cancelRun(threadId, executionId, {
      owner,
      tenant,
      executionContext,
    });
    return { cancelled };
  }

  /** The run that is running or paused on one of the caller's threads. */
  async activeOn(client: Client, threadId: string): Promise<string | undefined> {
    const thread = await this.findThread(client, threadId);
    return thread?.owner === client?.owner ? thread?.activeExecutionId : undefined;
  }

  /** The run that began last on one of the caller's threads. */
  async latestOn(client: Client, threadId: string): Promise<string> {
    checkId("The thread", threadId);
    const query = { tenantId: tenantIdOf(client), threadId, limit: 1 };
    const [run] = await this.reading(({ store }) => store.executions.list(query));
    if (!run || run.owner !== client?.owner || !this.serves(run)) throw new UnknownThreadError(threadId);
    return run.executionId;
  }

  /** What the caller can answer. A page may be short, or empty, and still have a `next`. */
  async pauses(client: Client, { role, ...page }: PauseQuery): Promise<Page<OpenPause>> {
    if (role !== undefined && !client?.roles?.includes(role)) {
      throw new AgbossError("pause.wrong-answerer", "The caller does not hold that role.");
    }
    const scope = role === undefined ? { owner: client?.owner } : { role };
    return this.reading(async ({ store }) => {
      const { items, next } = await this.app.pauses.list({ ...scope, ...page, tenant: tenantIdOf(client) });
      // No one answers for a role on their own run.
      const theirs = items.filter(({ owner }) => role === undefined || owner !== client?.owner);
      const runs = await Promise.all(theirs.map(async (one) => store.executions.find(one.executionId)));
      return { items: theirs.filter((_pause, index) => this.serves(runs[index])), next };
    });
  }

  /** The caller's own runs, newest first. `cursor` is the `position` of the last one that they have. */
  async *runs(client: Client, { thread, status, cursor }: RunFilter): AsyncGenerator<ExecutionRecord> {
    if (thread !== undefined) checkId("The thread", thread);
    const query = {
      tenantId: tenantIdOf(client),
      owner: client?.owner,
      threadId: thread,
      status,
      limit: RUNS_A_READ,
    };
    for (let after = cursor; ;) {
      const page = { ...query, cursor: after };
      const records = await this.reading(({ store }) => store.executions.list(page));
      // To the store, no owner means any owner.
      yield* records.filter((record) => record.owner === client?.owner && this.serves(record));
      if (records.length < RUNS_A_READ) return;
      after = records.at(-1)?.position;
    }
  }

  private get inside(): EmbeddedApp {
    return insideOf(this.app, "a service");
  }

  /** An app that closes waits for this, and one that has closed refuses it. */
  private reading<Result>(read: (assembly: Assembly) => Result | PromiseLike<Result>): Promise<Result> {
    const { assembly, runner } = this.inside;
    return runner.admit(async () => read(assembly), "whileDraining");
  }

  private start(
    client: Client,
    { start, input, metadata }: NewRun,
    thread: string | undefined,
  ): Promise<RunRef> {
    const { owner, tenant, execution, executionContext } = client ?? {};
    const options = { owner, tenant, thread, metadata, execution, executionContext };
    return this.detached((accept) =>
      this.inside.begin(start.type, input, options, ({ executionId, threadId }) =>
        accept({ executionId, thread: threadId }),
      ),
    );
  }

  private async findThread(client: Client, threadId: string): Promise<ThreadRecord | undefined> {
    checkId("The thread", threadId);
    return this.reading(({ store }) =>
      store.executions.findThread({ tenantId: tenantIdOf(client), threadId }),
    );
  }

  /** Throws if it is another's. The store would let anyone onto a thread that has no owner. */
  private async hasThread(client: Client, threadId: string): Promise<boolean> {
    const found = await this.findThread(client, threadId);
    if (found && found.owner !== client?.owner) throw new ThreadOwnerError(threadId);
    return !!found;
  }

  private async endOf(executionId: string): Promise<string> {
    const journal = await this.reading((assembly) => journalOf(assembly, executionId));
    return cursorAfter(executionId, journal.length);
  }

  private serves(record: ExecutionRecord | undefined): boolean {
    return this.offer.starts.some(({ workflow }) => workflow === record?.workflow);
  }

  private async find(client: Client, executionId: string): Promise<ExecutionRecord> {
    checkId("The run's id", executionId);
    const record = await this.reading(({ store }) => store.executions.find(executionId));
    if (record?.tenantId !== tenantIdOf(client) || !this.serves(record)) throw unknownRun(executionId);
    return record;
  }

  private async own(client: Client, executionId: string): Promise<ExecutionRecord> {
    const record = await this.find(client, executionId);
    if (record.owner !== client?.owner) throw unknownRun(executionId);
    return record;
  }

  /** Rejects only if the call is refused. How the run ends is in the store, and what its caller is not told goes to `onError`. */
  private detached<Accepted>(
    call: (accept: (value: Accepted) => void) => Promise<unknown>,
  ): Promise<Accepted> {
    return new Promise((resolve, reject) => {
      let isAccepted = false;
      call((value) => {
        isAccepted = true;
        resolve(value);
      }).catch((thrown: unknown) => {
        const error = thrown as AgbossError;
        if (!isAccepted) reject(error);
        else if (error.code !== "app.stopping" && !isForCallers(error.code)) this.onError(error);
      });
    });
  }
}

export function tenantIdOf(client: Client): string {
  return checkCall("execute", { owner: client?.owner, tenant: client?.tenant }, []);
}
