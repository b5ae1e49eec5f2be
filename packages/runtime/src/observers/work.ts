import type { Execution, Visit } from "@agboss/core";
import type { ExecutionEvent } from "../authoring/observers.js";
import type { Run } from "../engine/run.js";
import { Activity, type Audience, type Opening } from "./activity.js";
import type { Described } from "./effects.js";

export function idsOf(run: Run, { workflow, startedBy }: Execution): ExecutionEvent {
  const idOf = (visit: Visit | undefined): string =>
    visit ? `${run.executionId}:${visit.key}` : run.executionId;
  return {
    executionId: idOf(startedBy),
    parentExecutionId: startedBy && idOf(startedBy.execution.startedBy),
    rootExecutionId: run.executionId,
    threadId: run.threadId,
    tenantId: run.tenant.tenantId,
    workflow: run.app.planOf(workflow).name,
  };
}

export function startWork(
  audience: Audience,
  run: Run,
  visit: Visit,
  work: Described & Pick<Opening, "isContinued">,
  whole: Activity | undefined,
  onEnd?: () => void,
): Activity {
  const facts = { ...idsOf(run, visit.execution), node: visit.node.name, step: visit.key, ...work.facts };
  return new Activity(audience, { ...work, facts }, whole, onEnd);
}
