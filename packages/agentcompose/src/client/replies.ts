// What an agent sends, read leniently: a newer agent may add fields and kinds of event.
import { EVENT_METHOD } from "../rpc/messages.js";
import { isRecord } from "../support/json.js";
import { AgentError, ErrorCodes } from "../wire/errors.js";
import { TASK_STATES } from "../wire/states.js";
import type { AgentConfig, AgentDescriptor, Task, TaskEvent, TaskState } from "../wire/types.js";
import { checkVersion } from "../wire/version.js";

/** A reply can hold all of a task's artifacts, so clients take far more than servers do. */
export const DEFAULT_MAX_REPLY_BYTES = 64 * 1024 * 1024;
export const MAX_REPLY_DEPTH = 1000;

const isState = (value: unknown): boolean => TASK_STATES.includes(value as TaskState);

const unexpected = (wanted: string): AgentError =>
  new AgentError(
    ErrorCodes.InternalError,
    `The agent's reply is not ${wanted}. Check that it speaks AgentCompose.`,
  );

/** The result of a response. Its error is thrown. */
export function resultIn(response: unknown): unknown {
  if (isRecord(response) && isRecord(response.error)) {
    const { code, message, data } = response.error;
    if (typeof code === "number" && typeof message === "string") throw new AgentError(code, message, data);
  }
  if (isRecord(response) && "result" in response) return response.result;
  throw unexpected("a JSON-RPC response");
}

export function asTask(reply: unknown): Task {
  if (isRecord(reply) && typeof reply.id === "string" && isState(reply.state)) {
    return reply as unknown as Task;
  }
  throw unexpected("a task");
}

export function asConfig(reply: unknown): AgentConfig {
  if (isRecord(reply)) return reply;
  throw unexpected("a configuration");
}

export function asDescriptor(reply: unknown): AgentDescriptor {
  if (!isRecord(reply)) throw unexpected("a descriptor");
  if (typeof reply.agentcomposeVersion === "string") checkVersion(reply.agentcomposeVersion);
  if (typeof reply.id !== "string" || !Array.isArray(reply.capabilities)) throw unexpected("a descriptor");
  return reply as unknown as AgentDescriptor;
}

const IS_COMPLETE = new Map<unknown, (event: Record<string, unknown>) => boolean>([
  ["status", ({ state }) => isState(state)],
  ["progress", () => true],
  ["message", ({ delta }) => isRecord(delta)],
  ["artifact", ({ artifact }) => isRecord(artifact)],
  ["result", ({ result }) => isRecord(result)],
  ["error", ({ error }) => isRecord(error)],
]);

/** The event in a message, if it holds one of a kind that we know. */
export function eventIn(message: unknown): TaskEvent | undefined {
  const event = isRecord(message) && message.method === EVENT_METHOD ? message.params : undefined;
  if (!isRecord(event) || typeof event.taskId !== "string") return undefined;
  return IS_COMPLETE.get(event.type)?.(event) ? (event as TaskEvent) : undefined;
}
