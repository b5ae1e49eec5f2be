import { type ListTasksRequest, type ListTasksResponse, TaskState } from "@a2a-js/sdk";
import { RequestMalformedError } from "@a2a-js/sdk/errors";
import type { Client, RunStatus, WorkflowService } from "../../serving/index.js";
import { STATES, taskOf } from "./tasks.js";

const MAX_PAGE_SIZE = 100;
/** A store cannot count, so `totalSize` costs a read of each run, and stops here. */
const MAX_COUNTED = 1000;

export async function listTasks(
  service: WorkflowService,
  client: Client,
  {
    contextId,
    status: state,
    pageSize = 50,
    pageToken,
    statusTimestampAfter,
    includeArtifacts,
  }: ListTasksRequest,
): Promise<ListTasksResponse> {
  const since = statusTimestampAfter === undefined ? 0 : Date.parse(statusTimestampAfter);
  if (!Number.isInteger(pageSize) || pageSize < 1 || pageSize > MAX_PAGE_SIZE) {
    throw new RequestMalformedError(`\`pageSize\` must be from 1 to ${MAX_PAGE_SIZE}.`);
  }
  if (!/^\d{0,15}$/.test(pageToken)) {
    throw new RequestMalformedError("`pageToken` must be an earlier page's `nextPageToken`.");
  }
  if (Number.isNaN(since)) {
    throw new RequestMalformedError("`statusTimestampAfter` must be a time in ISO 8601.");
  }
  if (state === TaskState.UNRECOGNIZED) throw new RequestMalformedError("`status` must be a task's state.");

  const status = (Object.keys(STATES) as RunStatus["status"][]).find((one) => STATES[one] === state);
  if (!status && state !== TaskState.TASK_STATE_UNSPECIFIED) {
    return { tasks: [], nextPageToken: "", pageSize, totalSize: 0 };
  }

  const take = async (
    count: number,
    cursor?: number,
  ): Promise<{ executionId: string; position: number }[]> => {
    const runs = [];
    for await (const run of service.runs(client, { thread: contextId || undefined, status, cursor })) {
      if (run.updatedAt >= since && runs.push(run) === count) break;
    }
    return runs;
  };
  const counted = await take(MAX_COUNTED);
  const found = pageToken ? await take(pageSize + 1, Number(pageToken)) : counted;
  const page = found.slice(0, pageSize);
  const runs = await Promise.all(page.map(({ executionId }) => service.status(client, executionId)));
  const tasks = runs
    .filter((run) => !status || run.status === status)
    .map((run) => ({ ...taskOf(run, service.offer), ...(!includeArtifacts && { artifacts: [] }) }));
  const nextPageToken = found.length > pageSize ? String(page.at(-1)?.position) : "";
  return { tasks, nextPageToken, pageSize, totalSize: counted.length };
}
