import type { JournalEntry, StartedEntry } from "@agboss/core";
import { copy } from "../../dto/copy.js";
import type { Summary } from "../../engine/release.js";
import { checkOptionKeys } from "../../errors/option-keys.js";
import { memoryOf } from "../../memory/thread.js";
import type { History } from "../../pii/privacy.js";
import { checkOwner, journalOf } from "../../runs/load.js";
import type { Runner } from "../../runs/runner.js";
import type { ExecutionRecord, ExecutionStatus } from "../../store/records.js";
import type { Duration } from "../../units/units.js";
import type { Assembly } from "../assembly.js";
import { checkCall, checkId, invalid } from "../call-options.js";
import type { Compensation } from "../result.js";
import { spendOf } from "../spend.js";
import { iso, PAGE_OPTIONS, paged } from "./paging.js";
import { openPause, openPausesOf } from "./pauses.js";
import { timelineOf } from "./timeline.js";
import type { RunDetails, Runs, RunSummary, ViewOptions } from "./views.js";

const STATUSES: readonly ExecutionStatus[] = ["running", "paused", "finished", "failed", "cancelled"];

export function runsOf(runner: Runner): Runs {
  const { app } = runner;
  return {
    list: (options = {}) =>
      runner.admit(async () => {
        const tenantId = checkCall("runs.list", options, [...PAGE_OPTIONS, "thread", "status"]);
        const { owner, thread: threadId, status } = options;
        if (status !== undefined && !STATUSES.includes(status)) {
          throw invalid("`status`", `one of ${STATUSES.join(", ")}`);
        }
        const { items, next } = await paged(
          options,
          (page) => app.store.executions.list({ tenantId, owner, threadId, status, ...page }),
          (record) => shownSummaryOf(app, record),
        );
        return { items: await Promise.all(items), next };
      }, "whileDraining"),
    get: (executionId, options = {}) => runner.admit(() => get(app, executionId, options), "whileDraining"),
    planFork: (executionId, step, options = {}) =>
      runner.admit(async () =>
        (await import("../../runs/fork.js")).planFork(app, executionId, step, options),
      ),
    fork: (executionId, step, options = {}) =>
      runner.admit(async () => (await import("../../runs/fork.js")).fork(runner, executionId, step, options)),
    prune: (options) => runner.admit(() => prune(app, options)),
  };
}

function summaryOf(record: ExecutionRecord): RunSummary {
  const { executionId, threadId, owner, workflow, status } = record;
  const { finish, error, compensations = [] } = (record.summary ?? {}) as Partial<Summary>;
  return {
    executionId,
    thread: threadId,
    owner,
    workflow,
    status,
    startedAt: iso(record.startedAt),
    updatedAt: iso(record.updatedAt),
    finish,
    error: error && { code: error.code, message: error.message },
    compensations: copy(compensations),
  };
}

/** What says which values to mask. */
async function historyOf(app: Assembly, record: ExecutionRecord, journal: JournalEntry[]): Promise<History> {
  return { journal, memory: await memoryOf(app, record, record.earlierTurns, journal[0]) };
}

/** A failure's message may quote anything, so it is masked as the timeline is. */
async function shownSummaryOf(app: Assembly, record: ExecutionRecord, known?: History): Promise<RunSummary> {
  const summary = summaryOf(record);
  const { privacy } = app;
  if (!privacy || ![summary, ...summary.compensations].some(({ error }) => error)) return summary;
  const history = known ?? (await historyOf(app, record, await journalOf(app, record.executionId)));
  const shown = async <Part extends Pick<Compensation, "error"> | RunSummary>(part: Part): Promise<Part> =>
    part.error
      ? { ...part, error: { ...part.error, message: await privacy.show(history, part.error.message) } }
      : part;
  return { ...(await shown(summary)), compensations: await Promise.all(summary.compensations.map(shown)) };
}

async function get(
  app: Assembly,
  executionId: string,
  options: ViewOptions,
): Promise<RunDetails | undefined> {
  checkId("The run's id in runs.get", executionId);
  const tenantId = checkCall("runs.get", options, []);
  const record = await app.store.executions.find(executionId);
  if (record?.tenantId !== tenantId) return undefined;
  if (options.owner !== undefined) checkOwner(record, options.owner);
  const [journal, pauses] = await Promise.all([journalOf(app, executionId), openPausesOf(app, executionId)]);
  if (!journal[0]) return undefined;
  const { version, metadata, forkedFrom, forkedAt } = journal[0] as StartedEntry;
  const { privacy } = app;
  const history = privacy && (await historyOf(app, record, journal));
  return {
    ...(await shownSummaryOf(app, record, history)),
    version,
    metadata: { ...metadata },
    spend: spendOf(journal),
    // As in `pauses.list`, an owner is not given the id of what a role answers.
    pauses: pauses.filter(({ role }) => role === undefined || options.owner === undefined).map(openPause),
    timeline: history ? await privacy.showTimeline(history) : timelineOf(journal),
    ...(forkedFrom && {
      forkedFrom: {
        executionId: forkedFrom.executionId,
        step: forkedFrom.step,
        reused: timelineOf(journal.slice(1, forkedAt?.at(-1))).length,
      },
    }),
  };
}

async function prune(app: Assembly, options: Parameters<Runs["prune"]>[0]): ReturnType<Runs["prune"]> {
  checkOptionKeys("runs.prune", options, ["olderThan", "tenant", "threads"]);
  const tenantId = checkCall("runs.prune", options, ["olderThan", "threads"]);
  const age = Number((options.olderThan as Partial<Duration> | undefined)?.milliseconds);
  if (!(age >= 0)) throw invalid("`olderThan` of runs.prune", "a duration, such as days(30)");
  const { executions, threads } = await app.store.executions.prune({
    before: Math.max(0, Math.floor(app.now() - age) + 1),
    tenantId: options.tenant === undefined ? undefined : tenantId,
    threads: options.threads ?? false,
  });
  return { runs: executions, threads };
}
