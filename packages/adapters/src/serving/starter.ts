import { type AgbossError, invalid } from "@agboss/runtime";
import { checkSameRequest, firstRunOn, isKeyThread, threadFor, Turns } from "./idempotency.js";
import type { OfferedStart } from "./offer.js";
import type { Client } from "./principal.js";
import { type ServedRuns, tenantIdOf } from "./served-runs.js";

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

export interface RunRef {
  readonly executionId: string;
  readonly thread: string;
}

/** Begins runs, and at most one for an idempotency key. */
export class Starter {
  private readonly turns = new Turns();

  constructor(private readonly runs: ServedRuns) {}

  /** Resolves once the run is in the store. */
  async begin(client: Client, run: NewRun): Promise<RunRef> {
    const { thread, idempotencyKey } = run;
    const tenantId = tenantIdOf(client);
    if (idempotencyKey === undefined) {
      // Whoever began such a thread by its name would take another's key from them.
      if (thread !== undefined && !(await this.runs.hasThread(client, thread)) && isKeyThread(thread)) {
        throw invalid("A new thread's name", "unlike those of idempotency keys");
      }
      return this.start(client, run, thread);
    }
    if (thread !== undefined) throw invalid("A request with an idempotency key", "one that names no thread");

    const threadId = threadFor(client, idempotencyKey);
    const earlier = (): Promise<RunRef | undefined> =>
      this.runs.reading(async (assembly) => {
        const first =
          (await this.runs.hasThread(client, threadId)) &&
          (await firstRunOn(assembly, { tenantId, threadId }));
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

  private start(
    client: Client,
    { start, input, metadata }: NewRun,
    thread: string | undefined,
  ): Promise<RunRef> {
    const { owner, tenant, execution, executionContext } = client ?? {};
    const options = { owner, tenant, thread, metadata, execution, executionContext };
    return this.runs.detached((accept) =>
      this.runs.inside.begin(start.type, input, options, ({ executionId, threadId }) =>
        accept({ executionId, thread: threadId }),
      ),
    );
  }
}
