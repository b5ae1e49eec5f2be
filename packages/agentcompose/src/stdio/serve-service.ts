import type { Readable, Writable } from "node:stream";
import { DEFAULT_MAX_BYTES, JsonError, type JsonLimits, parseJson, tooLarge } from "../http/json-body.js";
import { dispatch } from "../rpc/dispatch.js";
import {
  failure,
  idOf,
  notification,
  type RequestId,
  requestOf,
  rpcErrorOf,
  success,
} from "../rpc/messages.js";
import type { AgentService, Caller } from "../service.js";
import { isRecord } from "../support/json.js";
import { DEFAULT_RETENTION_SECONDS, Timers } from "../support/timers.js";
import { ErrorCodes, isAgentError } from "../wire/errors.js";
import { isTerminal } from "../wire/states.js";
import type { Task } from "../wire/types.js";
import { LineWriter } from "./line-writer.js";
import { isBlank, type Line, linesOf } from "./lines.js";

export interface StdioOptions extends JsonLimits {
  /** `process.stdin` by default. */
  readonly input?: Readable | undefined;
  /** `process.stdout` by default, in which case the process's other output is sent to stderr. */
  readonly output?: Writable | undefined;
}

export interface StdioServiceOptions<Who extends Caller> extends StdioOptions {
  /** The host, as the service knows it. */
  readonly caller: Who;
  /** Whether an unfinished task is canceled when the input ends. All are by default; the others are let go. */
  readonly cancelsAtEnd?: ((task: Task) => boolean) | undefined;
  /** Told of the service's unexpected errors. They go to stderr by default. */
  readonly onError?: ((error: unknown) => void) | undefined;
}

/** With this many replies unwritten, no more input is read. */
const MAX_OPEN_CALLS = 64;

/** The calls after which a task's events are pushed. */
const FOLLOWED = ["tasks/submit", "tasks/provideInput", "tasks/subscribe"];

/** Serves the stdio binding. It resolves when the input has ended and the tasks' last events are written. */
export async function serveServiceOverStdio<Who extends Caller>(
  service: AgentService<Who>,
  options: StdioServiceOptions<Who>,
): Promise<void> {
  const { input = process.stdin, output = process.stdout, maxBytes = DEFAULT_MAX_BYTES, maxDepth } = options;
  const { caller, cancelsAtEnd = () => true, onError = console.error } = options;
  const writer = new LineWriter(output, () => input.destroy());
  const calls = new Set<Promise<void>>();
  const streams = new Map<string, { readonly stop: AbortController; readonly done: Promise<void> }>();
  /** The tasks whose events were all sent. A repeated submit must not send them again. */
  const sent = new Set<string>();
  const expiries = new Timers();

  async function answer(line: Line): Promise<void> {
    let id: RequestId | null | undefined;
    try {
      if (line.isTooLong) throw tooLarge(maxBytes);
      const message = parseJson(line.bytes, maxDepth);
      if (expectsNoReply(message)) return;
      id = idOf(message);
      const request = requestOf(message);
      const result = await dispatch(service, request.method, request.params, caller);
      // The reply is queued before the events, and following starts before a slow reader lets the task expire.
      const replied = writer.send(success(request.id, result));
      if (FOLLOWED.includes(request.method)) follow((result as Task).id);
      await replied;
    } catch (error) {
      await writer.send(failure(id === undefined ? idOfUnread(line, error) : id, rpcErrorOf(error, onError)));
    }
  }

  function follow(taskId: string): void {
    if (streams.has(taskId) || sent.has(taskId)) return;
    const stop = new AbortController();
    const done = push(taskId, stop.signal)
      .catch(onError)
      .finally(() => streams.delete(taskId));
    streams.set(taskId, { stop, done });
  }

  async function push(taskId: string, signal: AbortSignal): Promise<void> {
    try {
      for await (const { event } of await service.follow(taskId, { signal }, caller)) {
        await writer.send(notification(event));
      }
    } catch (error) {
      if (signal.aborted) return;
      // The host has no other way to learn that nothing more will come.
      await writer.send(notification({ type: "error", taskId, error: rpcErrorOf(error, onError) }));
      await writer.send(notification({ type: "status", taskId, state: "failed" }));
    }
    const { taskRetention = DEFAULT_RETENTION_SECONDS } = await service.describe();
    sent.add(taskId);
    expiries.after((taskRetention + 1) * 1000, () => sent.delete(taskId));
  }

  async function wrapUp(taskId: string, stop: AbortController): Promise<void> {
    try {
      const task = await service.get(taskId, caller);
      if (isTerminal(task.state)) return;
      if (cancelsAtEnd(task)) await service.cancel(taskId, caller);
      else stop.abort();
    } catch (error) {
      // An expired task's events are still being written.
      if (isAgentError(error) && error.code === ErrorCodes.TaskNotFound) return;
      onError(error);
      stop.abort();
    }
  }

  try {
    for await (const line of linesOf(input, maxBytes)) {
      if (isBlank(line)) continue;
      const call: Promise<void> = answer(line)
        .catch(onError)
        .finally(() => calls.delete(call));
      calls.add(call);
      if (calls.size >= MAX_OPEN_CALLS) await Promise.race(calls);
    }
  } catch {
    // An input that breaks has ended.
  }
  await Promise.all(calls);
  await Promise.all([...streams].flatMap(([taskId, { stop, done }]) => [wrapUp(taskId, stop), done]));
  expiries.clear();
}

/** JSON-RPC forbids answering a notification, and answering a response could go on for ever. */
function expectsNoReply(message: unknown): boolean {
  if (!isRecord(message) || message.jsonrpc !== "2.0") return false;
  if ("method" in message) return typeof message.method === "string" && !("id" in message);
  return "result" in message || "error" in message;
}

/** The id of a line that is over a limit, if it leads with one. Under a null id, its sender would wait for ever. */
export function idOfUnread({ bytes }: Line, error: unknown): RequestId | null {
  if (error instanceof JsonError && error.reason === "malformed") return null;
  const start = bytes.toString("utf8", 0, 1024);
  const id = /^\s*\{(?:\s*"\w+"\s*:\s*"[^"\\]*"\s*,)*?\s*"id"\s*:\s*(-?\d{1,15}|"[^"\\]*")\s*,/.exec(
    start,
  )?.[1];
  if (id === undefined) return null;
  return id.startsWith('"') ? id.slice(1, -1) : Number(id);
}
