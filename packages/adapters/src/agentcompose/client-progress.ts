import type { AgentClient, Part, TaskState } from "@agboss/agentcompose";
import type { Exchange, Progress } from "../a2a/calls/transport.js";
import type { A2AContent, A2AStatus } from "../a2a/calls/types.js";

const STATUSES: Readonly<Record<TaskState, A2AStatus | "working">> = {
  submitted: "working",
  working: "working",
  "input-required": "input-required",
  completed: "completed",
  failed: "failed",
  canceled: "cancelled",
};

/**
 * Submits a goal or gives an answer, and follows the task. Its events always start from the first, so the `taskId` of a
 * reply that waits ends in the number of its question, which tells the next call how many to pass over.
 */
export async function* progressOf(client: AgentClient, exchange: Exchange): Progress {
  const { content, skill, signal } = exchange;
  const [answeredId, answered] = exchange.taskId === undefined ? [undefined, 0] : questionIn(exchange.taskId);
  const parts: Part[] = [
    content.text === undefined ? { kind: "json", json: content.data } : { kind: "text", text: content.text },
  ];
  exchange.sending((id) => client.cancel(answeredId ?? id));
  const { id: taskId } = await (answeredId === undefined
    ? client.submit(parts, { capabilityId: skill })
    : client.provideInput(answeredId, parts));
  exchange.accepted(taskId);

  let questions = 0;
  let state: TaskState | undefined;
  for await (const event of client.events(taskId, { signal })) {
    if (event.type === "status") {
      if (event.state === "input-required" && state !== event.state) questions++;
      state = event.state;
    }
    const isAsking = state === "input-required";
    if (questions < answered || (questions === answered && isAsking)) continue;
    if (event.type === "message") yield { type: "output", taskId, ...contentIn([event.delta]) };
    if (event.type === "artifact") yield { type: "output", taskId, ...contentIn(event.artifact.parts) };
    if (event.type === "progress") {
      yield { type: "status", status: "working", taskId, ...contentIn([], event.message) };
    }
    if (event.type !== "status") continue;
    const said = contentIn(event.prompt ?? [], event.message);
    yield { type: "status", status: STATUSES[event.state], taskId, ...said };
    if (isAsking && (await client.get(taskId)).state === "input-required") {
      return { status: "input-required", taskId: `${taskId}#${questions}`, threadId: undefined, ...said };
    }
  }
  const task = await client.get(taskId);
  const status = STATUSES[task.state];
  if (status === "working") throw new Error("The task's events ended before it did.");
  return { status, taskId, threadId: undefined, ...contentIn(task.result?.parts ?? [], task.error?.message) };
}

function questionIn(taskId: string): [id: string, question: number] {
  const [, id = taskId, question = 1] = /^(.+)#(\d+)$/s.exec(taskId) ?? [];
  return [id, Number(question)];
}

function contentIn(parts: readonly Part[], otherwise = ""): A2AContent {
  return {
    text: parts.map((part) => (part.kind === "text" ? part.text : "")).join("") || otherwise,
    data: parts.findLast((part) => part.kind === "json")?.json,
    files: parts
      .filter((part) => part.kind === "file")
      .map(({ name = "", mediaType, uri, bytes }) => ({ name, mediaType, url: uri, content: bytes })),
  };
}
