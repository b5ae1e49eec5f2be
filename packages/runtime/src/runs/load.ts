import { JOURNAL_FORMAT, type JournalEntry, type StartedEntry } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { readStartInput } from "../app/start-input.js";
import type { ApplicationOptions } from "../authoring/modules.js";
import type { Summary } from "../engine/release.js";
import type { Run } from "../engine/run.js";
import { RunState } from "../engine/run-state.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import { IncompatibleVersionError, ThreadOwnerError } from "../errors/app-errors.js";
import type { ExecutionRecord } from "../store/records.js";
import { makeRun, readValues } from "./make-run.js";

export function checkOwner(
  record: Pick<ExecutionRecord, "owner" | "threadId">,
  owner: string | undefined,
): void {
  if (record.owner !== undefined && record.owner !== owner) throw new ThreadOwnerError(record.threadId);
}

export async function journalOf(app: Assembly, executionId: string): Promise<JournalEntry[]> {
  return [...(await app.store.checkpoints.read(executionId))] as JournalEntry[];
}

export async function load(app: Assembly, record: ExecutionRecord): Promise<RunState> {
  const journal = await journalOf(app, record.executionId);
  // A fork is stored in two writes. With only the first, it would run the steps that it was to reuse.
  if (journal.length < ((journal[0] as StartedEntry | undefined)?.forkedAt?.at(-1) ?? 0)) {
    const reason = "it is a fork whose reused steps were never stored";
    throw new IncompatibleVersionError(record.executionId, reason, "Cancel it with `force`, and fork again.");
  }
  return replayed(app, record, journal);
}

/** Replays a stored journal under today's code. It performs nothing and writes nothing. */
export function replayed(
  app: Assembly,
  record: ExecutionRecord,
  journal: readonly JournalEntry[],
  unasked?: (index: number) => void,
): RunState {
  const [first, ...rest] = journal as readonly [(JournalEntry & StartedEntry)?, ...JournalEntry[]];
  if (!first) throw unknownRun(record.executionId);
  try {
    const format: number = first.format;
    if (format !== JOURNAL_FORMAT) throw new Error(`a newer agboss wrote its journal, in format ${format}`);
    const entrance = [...app.entrances.values()].find(
      ({ workflow, node }) => workflow.name === first.workflow && node === first.start,
    );
    if (!entrance) {
      throw new Error(`this app has no workflow "${first.workflow}" that starts at "${first.start}"`);
    }
    const today = {
      ...first,
      ...readStartInput(entrance.start, first.value, app.validators, "lenient"),
      ...readValues(app, first, "lenient"),
    };
    const state = new RunState(makeRun(app, record, [today, ...rest]), app.planOf(entrance.workflow.id));
    state.replay(unasked);
    checkOwed(state, record);
    return state;
  } catch (cause) {
    throw new IncompatibleVersionError(record.executionId, messageOf(cause).replace(/\.$/, ""));
  }
}

/** A step must not lose its undo to a deploy. */
function checkOwed({ run, interpreter }: RunState, { summary }: ExecutionRecord): void {
  const { owed } = (summary ?? {}) as Partial<Summary>;
  if (owed?.entries !== run.journal.length || owed.steps.length === 0) return;
  const today = new Set(interpreter.owed.map(({ key }) => key));
  const lost = owed.steps.find(({ key }) => !today.has(key));
  if (lost) throw new Error(`it owes the undo of "${lost.key}", which that step no longer has`);
}

export function unknownRun(executionId: string): AgbossError {
  return new AgbossError("run.unknown", `There is no run "${executionId}" in this store and tenant.`);
}

export function restoresContext(app: Assembly): boolean {
  return !!restorerOf(app);
}

function restorerOf({ links, container }: Assembly): ApplicationOptions["restoreContext"] {
  if (links.root.part.kind !== "application") return undefined;
  const instance = container.instanceOf(links.root) as Pick<ApplicationOptions, "restoreContext">;
  const { restoreContext = instance.restoreContext } = links.root.options as Partial<ApplicationOptions>;
  return restoreContext?.bind(instance);
}

/** The caller's own context or, without one, what the application's `restoreContext` makes. */
export async function contextFor(run: Run, given: unknown): Promise<unknown> {
  if (given !== undefined) return given;
  const { executionId: runId, threadId, tenant, owner, metadata } = run;
  try {
    return await restorerOf(run.app)?.({ runId, threadId, tenantId: tenant.tenantId, owner, metadata });
  } catch (cause) {
    const message = `restoreContext failed for the run ${runId}, which is left as it was: ${messageOf(cause)}`;
    throw new AgbossError("context.restore-failed", message, { cause });
  }
}
