import {
  type Artifact,
  type Message,
  Role,
  type StreamResponse,
  type Task,
  TaskState,
  type TaskStatus,
} from "@a2a-js/sdk";
import type { Pause, RunEvent } from "@agboss/runtime";
import { type Content, contentOf, type Offer, type RunRef, type RunStatus } from "../../serving/index.js";
import { partsOf } from "../parts.js";

export const STATES: Readonly<Record<RunStatus["status"], TaskState>> = {
  running: TaskState.TASK_STATE_WORKING,
  paused: TaskState.TASK_STATE_INPUT_REQUIRED,
  finished: TaskState.TASK_STATE_COMPLETED,
  failed: TaskState.TASK_STATE_FAILED,
  cancelled: TaskState.TASK_STATE_CANCELED,
};

export const hasEnded = ({ status }: RunStatus): boolean => status !== "running" && status !== "paused";

/** The pause that the caller is asked about: they are put one at a time, and the caller's own first. */
export function askedIn({ pauses }: RunStatus): Pause | undefined {
  return pauses.find(({ role }) => role === undefined) ?? pauses[0];
}

export function taskOf(run: RunStatus, offer: Offer): Task {
  return {
    id: run.executionId,
    contextId: run.thread,
    status: statusOf(run, offer),
    artifacts: artifactsOf(run),
    history: [],
    metadata: undefined,
  };
}

/** The updates that end a stream. */
export function closingUpdatesOf(run: RunStatus, offer: Offer): StreamResponse[] {
  const ids = { taskId: run.executionId, contextId: run.thread, metadata: undefined };
  return [
    ...artifactsOf(run).map((artifact): StreamResponse => ({
      payload: { $case: "artifactUpdate", value: { ...ids, artifact, append: false, lastChunk: true } },
    })),
    { payload: { $case: "statusUpdate", value: { ...ids, status: statusOf(run, offer) } } },
  ];
}

/** An agent's text is progress and no artifact: it may be taken back, and need not be the run's output. */
export function progressOf(event: RunEvent): StreamResponse | undefined {
  if (event.type !== "step-started" && event.type !== "token" && event.type !== "tokens-voided") {
    return undefined;
  }
  const message = event.type === "token" ? messageOf(event, event.cursor, { text: event.text }) : undefined;
  const value = {
    taskId: event.executionId,
    contextId: event.thread,
    status: { state: STATES.running, message, timestamp: event.at },
    metadata: { event: event.type, node: event.node, ...("call" in event && { call: event.call }) },
  };
  return { payload: { $case: "statusUpdate", value } };
}

function statusOf(run: RunStatus, offer: Offer): TaskStatus {
  const { error, executionId } = run;
  const pause = run.status === "paused" ? askedIn(run) : undefined;
  const message = pause
    ? messageOf(run, pause.pauseId ?? `${executionId}:${pause.node}`, promptOf(pause, offer))
    : error && messageOf(run, `${executionId}:error`, { text: error.message, data: error });
  return { state: STATES[run.status], message, timestamp: run.updatedAt };
}

function promptOf(pause: Pause, { answers }: Offer): Content {
  const { kind, summary, role, tool, node } = pause;
  if (role !== undefined) return { text: `Waiting for ${role} to answer: ${summary}`, data: pause };
  if (kind === "question") {
    return { text: summary, data: { ...pause, answerSchema: answers.get(tool ?? node)?.schema } };
  }
  return { text: `Approve ${summary}? Answer {"approved": true} or {"approved": false}.`, data: pause };
}

function artifactsOf({ status, finish = "", output }: RunStatus): Artifact[] {
  if (status !== "finished") return [];
  const parts = partsOf(contentOf(output ?? {}));
  return [
    { artifactId: "output", name: finish, description: "", parts, metadata: undefined, extensions: [] },
  ];
}

function messageOf({ executionId, thread }: RunRef, messageId: string, content: Content): Message {
  return {
    messageId,
    taskId: executionId,
    contextId: thread,
    role: Role.ROLE_AGENT,
    parts: partsOf(content),
    metadata: undefined,
    extensions: [],
    referenceTaskIds: [],
  };
}
