import {
  type AgbossError,
  type App,
  type Assembly,
  checkCall,
  checkId,
  cursorAfter,
  type EmbeddedApp,
  type ExecutionRecord,
  insideOf,
  journalOf,
  ThreadOwnerError,
  type ThreadRecord,
  unknownRun,
} from "@agboss/runtime";
import { isForCallers } from "./failures.js";
import type { Offer } from "./offer.js";
import type { Client } from "./principal.js";

/** The runs of the served workflows, as far as a caller may reach them. Another's run is one that does not exist. */
export class ServedRuns {
  constructor(
    readonly app: App,
    private readonly offer: Offer,
    private readonly onError: (error: unknown) => void,
  ) {}

  get inside(): EmbeddedApp {
    return insideOf(this.app, "a service");
  }

  /** An app that closes waits for this, and one that has closed refuses it. */
  reading<Result>(read: (assembly: Assembly) => Result | PromiseLike<Result>): Promise<Result> {
    const { assembly, runner } = this.inside;
    return runner.admit(async () => read(assembly), "whileDraining");
  }

  async findThread(client: Client, threadId: string): Promise<ThreadRecord | undefined> {
    checkId("The thread", threadId);
    return this.reading(({ store }) =>
      store.executions.findThread({ tenantId: tenantIdOf(client), threadId }),
    );
  }

  /** Throws if it is another's. The store would let anyone onto a thread that has no owner. */
  async hasThread(client: Client, threadId: string): Promise<boolean> {
    const found = await this.findThread(client, threadId);
    if (found && found.owner !== client?.owner) throw new ThreadOwnerError(threadId);
    return !!found;
  }

  async endOf(executionId: string): Promise<string> {
    const journal = await this.reading((assembly) => journalOf(assembly, executionId));
    return cursorAfter(executionId, journal.length);
  }

  serves(record: ExecutionRecord | undefined): boolean {
    return this.offer.starts.some(({ workflow }) => workflow === record?.workflow);
  }

  async find(client: Client, executionId: string): Promise<ExecutionRecord> {
    checkId("The run's id", executionId);
    const record = await this.reading(({ store }) => store.executions.find(executionId));
    if (record?.tenantId !== tenantIdOf(client) || !this.serves(record)) throw unknownRun(executionId);
    return record;
  }

  async own(client: Client, executionId: string): Promise<ExecutionRecord> {
    const record = await this.find(client, executionId);
    if (record.owner !== client?.owner) throw unknownRun(executionId);
    return record;
  }

  /** Rejects only if the call is refused. How the run ends is in the store, and what its caller is not told goes to `onError`. */
  detached<Accepted>(call: (accept: (value: Accepted) => void) => Promise<unknown>): Promise<Accepted> {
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
