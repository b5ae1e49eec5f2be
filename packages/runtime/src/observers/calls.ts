import type { SpendRecord, Visit } from "@agboss/core";
import type { ExecutionRejectedEvent } from "../authoring/observers.js";
import type { Assembly } from "../app/assembly.js";
import { DEFAULT_TENANT, type ExecuteOptions } from "../app/call-options.js";
import type { Attempt } from "../engine/attempt.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import type { Hits } from "../knowledge/retrieve.js";
import type { LinkedOf } from "../link/link.js";
import { NO_MEMORY } from "../memory/thread.js";
import type { Activity, Closing } from "./activity.js";
import type { Described } from "./effects.js";
import type { Observers } from "./observers.js";
import { Outbox } from "./outbox.js";
import { startWork } from "./work.js";

// What observers hear of from inside an effect, or from outside any run.

/** A reply is interpreted before its run is taken up, so that call is part of nothing. */
function start(attempt: Attempt, visit: Visit, work: Described): Activity | undefined {
  const { run } = attempt;
  const { observers } = run.app;
  if (!observers || attempt.isAborted) return undefined;
  const audience = run.observation?.audience ?? { observers, outbox: new Outbox(observers, run) };
  return startWork(audience, run, visit, work, run.observation?.around(attempt, visit));
}

function failure({ isAborted }: Attempt, thrown: unknown, code: string): Closing {
  if (isAborted && !(thrown instanceof AgbossError)) return { status: "aborted" };
  return {
    status: "failed",
    error: thrown instanceof AgbossError ? thrown : { code, message: messageOf(thrown) },
  };
}

/** `latest` gives the record of the call's last request, which is priced once the call has returned. */
export async function observeModel<Reply>(
  attempt: Attempt,
  visit: Visit,
  latest: () => SpendRecord,
  call: () => Promise<Reply>,
): Promise<Reply> {
  const { caller, model } = latest();
  const activity = start(attempt, visit, { kind: "Model", facts: { caller, model } });
  if (!activity) return call();
  const facts = (): object => {
    const {
      caller: _caller,
      category: _category,
      costSource: _source,
      model: responseModel,
      ...usage
    } = latest();
    return { responseModel, ...usage };
  };
  try {
    const reply = await activity.within(call);
    activity.end({ status: "finished", facts: facts() });
    return reply;
  } catch (thrown) {
    // The step's own error wraps the model's, which says more here.
    const cause = thrown instanceof Error ? (thrown.cause ?? thrown) : thrown;
    activity.end({ ...failure(attempt, cause, "model-error"), facts: facts() });
    throw thrown;
  }
}

export async function observeSearch(
  attempt: Attempt,
  visit: Visit,
  { part }: LinkedOf<"rag">,
  search: () => Promise<Hits>,
): Promise<Hits> {
  const activity = start(attempt, visit, { kind: "Rag", facts: { rag: part.name, topK: part.topK } });
  if (!activity) return search();
  // A search that times out may never return.
  const { signal } = attempt;
  const abort = (): void => activity.end({ status: "aborted" });
  signal.addEventListener("abort", abort);
  try {
    const hits = await activity.within(search);
    activity.end({
      status: "finished",
      content: () => ({ sources: hits.results.map(({ source }) => source) }),
    });
    return hits;
  } catch (thrown) {
    activity.end(failure(attempt, thrown, "rag-error"));
    throw thrown;
  } finally {
    signal.removeEventListener("abort", abort);
  }
}

export interface AppCall {
  readonly operation: ExecutionRejectedEvent["operation"];
  /** As the caller gave them, which may be why the call is refused. */
  readonly options: unknown;
  readonly thread?: unknown;
}

export function observeRejection<Result>(
  app: Assembly,
  observers: Observers,
  call: AppCall,
  result: Promise<Result>,
): Promise<Result> {
  const hook = "onExecutionRejected";
  if (!observers.hears(hook)) return result;
  return result.catch((error: unknown) => {
    // The error of a run has its path.
    if (!(error instanceof AgbossError) || error.path) throw error;
    const { thread = call.thread, tenant } = (call.options ?? {}) as ExecuteOptions;
    const tenantId =
      typeof tenant === "string" ? tenant : (tenant as { tenantId?: unknown } | null)?.tenantId;
    const facts = {
      operation: call.operation,
      ...(typeof thread === "string" && { threadId: thread }),
      tenantId: typeof tenantId === "string" ? tenantId : DEFAULT_TENANT,
      code: error.code,
    };
    new Outbox(observers, { app, journal: [], memory: NO_MEMORY }).post(
      () => ({ message: error.message }),
      (shown) => observers.tell(hook, { ...facts, message: "", ...shown }),
    );
    throw error;
  });
}
