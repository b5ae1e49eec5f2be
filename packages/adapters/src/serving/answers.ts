import { isRecord } from "@agboss/core";
import { AgbossError, type Answer, invalid, openPausesOf, unknownRun } from "@agboss/runtime";
import type { Client } from "./principal.js";
import type { ServedRuns } from "./served-runs.js";

/**
 * Resolves once the answer is in the store, with the cursor of what follows from it. One who answers for a role is
 * not the run's owner, and gets none.
 */
export async function answerRun(
  runs: ServedRuns,
  client: Client,
  executionId: string,
  answer: Answer,
): Promise<{ readonly cursor?: string }> {
  if (!isRecord(answer)) throw invalid("An answer", "an object");
  const record = await runs.find(client, executionId);
  const open = await runs.reading((assembly) => openPausesOf(assembly, executionId));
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
  const cursor = isOwner ? await runs.endOf(executionId) : undefined;
  const options = { ...who, tenant: record.tenantId };
  await runs.detached<undefined>((accept) =>
    runs.inside.answer(record.threadId, { ...answer, pauseId }, options, () => accept(undefined)),
  );
  return cursor === undefined ? {} : { cursor };
}
