import { typeOfShape } from "@agboss/core";
import { type RunSummary, shownRun, unknownRun } from "@agboss/runtime";
import type { OpenPause, Run, RunRow } from "@agboss/studio";
import { answerShapesOf } from "../../pauses/subject.js";
import type { BuiltProject } from "../../project/built-project.js";
import type { Located } from "./workspace.js";

/** An error's message may hold personal data, so a list has only its code. */
export function rowOf(run: RunSummary): RunRow {
  const { executionId: id, thread, owner, workflow, status, startedAt, updatedAt, finish, error } = run;
  return { id, thread, owner, workflow, status, startedAt, updatedAt, finish, errorCode: error?.code };
}

export async function runOf(project: BuiltProject, { app, record }: Located): Promise<Run> {
  const { executionId, tenantId: tenant } = record;
  const isLive = (): boolean => !!app.runner.dispatcher || app.runner.live.has(executionId);
  const wasLive = isLive();
  const run = await app.runs.get(executionId, { tenant });
  if (!run) throw unknownRun(executionId);
  const { start, input, output, incompatibility, show } = await shownRun(app.assembly, record);
  const showText = async (text: string): Promise<string> => String(await show(text));
  const { totalUsd, calls, callsWithUnknownCost, inputTokens, outputTokens } = run.spend;
  const hasWork = run.status === "running" || (run.status === "paused" && run.pauses.length === 0);

  const pauses = run.pauses.map(async (pause): Promise<OpenPause> => {
    const { pauseId: id, kind, node, tool, role, expiresAt } = pause;
    const [shape, ...namesakes] = kind === "question" ? answerShapesOf(project, pause) : [];
    const isCertain = shape && namesakes.every(({ dto }) => dto === shape.dto);
    const answer =
      kind === "approval" ? undefined : isCertain ? typeOfShape(shape) : ({ kind: "json" } as const);
    return { id, kind, node, tool, role, expiresAt, answer, args: await show(pause.args) };
  });
  const undos = run.compensations.map(async ({ key, undo, status, error }) => ({
    key,
    undo,
    status,
    error: error && (await showText(error.message)),
  }));
  return {
    ...rowOf(run),
    version: run.version,
    start,
    forkedFrom: run.forkedFrom,
    input,
    output,
    error: run.error && { code: run.error.code, message: await showText(run.error.message) },
    isStranded: hasWork && !wasLive && !isLive(),
    spend: { totalUsd, calls, callsWithUnknownCost, inputTokens, outputTokens },
    pauses: await Promise.all(pauses),
    undos: await Promise.all(undos),
    unreadable:
      incompatibility === undefined
        ? undefined
        : { reason: await showText(incompatibility), journal: run.timeline },
  };
}
