import {
  type Answer,
  type App,
  checkId,
  cursorAfter,
  type ExecutionRecord,
  insideOf,
  invalid,
  type OpenPause,
  type Page,
  parseCursor,
  type RunEvent,
} from "@agboss/runtime";
import { answerRun } from "./answers.js";
import { shownFailure } from "./failures.js";
import { activeOn, latestOn, listPauses, listRuns, type PauseQuery, type RunFilter } from "./listings.js";
import { type Offer, offerOf } from "./offer.js";
import type { ServiceOptions } from "./options.js";
import type { Client } from "./principal.js";
import { type Problem, problemOf } from "./problems.js";
import { type RunStatus, statusOf } from "./run-status.js";
import { servedEvents } from "./served-events.js";
import { ServedRuns } from "./served-runs.js";
import { type NewRun, type RunRef, Starter } from "./starter.js";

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
 * may leave and come back, and any process can answer.
 */
export class WorkflowService {
  readonly offer: Offer;
  /** It never throws. */
  readonly onError: (error: unknown) => void;
  private readonly exposesErrors: boolean;
  private readonly served: ServedRuns;
  private readonly starter: Starter;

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
    this.served = new ServedRuns(app, this.offer, this.onError);
    this.starter = new Starter(this.served);
  }

  problemOf(error: unknown): Problem {
    return problemOf(error, this.onError);
  }

  begin(client: Client, run: NewRun): Promise<RunRef> {
    return this.starter.begin(client, run);
  }

  async status(client: Client, executionId: string): Promise<RunStatus> {
    checkId("The run's id", executionId);
    return this.served.reading(async (assembly) => {
      const inboxes = await assembly.store.pauses.findInboxes([executionId]);
      const status = await statusOf(assembly, await this.served.own(client, executionId), inboxes.length > 0);
      return status.error ? { ...status, error: shownFailure(status.error, this.exposesErrors) } : status;
    });
  }

  /** The cursor after which a run's events are news. */
  async cursor(client: Client, executionId: string): Promise<string> {
    await this.served.own(client, executionId);
    return this.served.endOf(executionId);
  }

  /** Refuses at once, or gives the events. The last is a `result` or a `run-failed`, unless the reader leaves. */
  async events(
    client: Client,
    executionId: string,
    reading: Reading,
  ): Promise<AsyncIterableIterator<RunEvent>> {
    const { threadId, tenantId: tenant, owner } = await this.served.own(client, executionId);
    const { after = cursorAfter(executionId, 0), until, signal } = reading;
    if (parseCursor(after).executionId !== executionId) throw invalid("`after`", "a cursor of this run");
    const events = this.app.watch(threadId, { after, owner, tenant, signal });
    return servedEvents(events, until, this.exposesErrors);
  }

  /** Waits until the run has paused or ended, or the signal aborts, and says how it stands then. */
  rested(client: Client, executionId: string, signal?: AbortSignal): Promise<RunStatus> {
    return this.served.reading(async () => {
      const status = await this.status(client, executionId);
      if (status.status !== "running") return status;
      const events = await this.events(client, executionId, { until: "rest", signal });
      while (!(await events.next()).done);
      return this.status(client, executionId);
    });
  }

  answer(client: Client, executionId: string, answer: Answer): Promise<{ readonly cursor?: string }> {
    return answerRun(this.served, client, executionId, answer);
  }

  /** A run that has ended is left as it is. One that is running may take a moment, or catch the cancel. */
  async cancel(client: Client, executionId: string): Promise<{ readonly cancelled: boolean }> {
    const { threadId, tenantId: tenant, owner } = await this.served.own(client, executionId);
    const executionContext = client?.executionContext;
    const { cancelled } = await this.served.inside.cancelRun(threadId, executionId, {
      owner,
      tenant,
      executionContext,
    });
    return { cancelled };
  }

  activeOn(client: Client, threadId: string): Promise<string | undefined> {
    return activeOn(this.served, client, threadId);
  }

  latestOn(client: Client, threadId: string): Promise<string> {
    return latestOn(this.served, client, threadId);
  }

  pauses(client: Client, query: PauseQuery): Promise<Page<OpenPause>> {
    return listPauses(this.served, client, query);
  }

  runs(client: Client, filter: RunFilter): AsyncGenerator<ExecutionRecord> {
    return listRuns(this.served, client, filter);
  }
}
