import { type AgentClient, type Channel, clientOver, closedError } from "../client/client.js";
import { asTask, DEFAULT_MAX_REPLY_BYTES, eventIn, MAX_REPLY_DEPTH, resultIn } from "../client/replies.js";
import { JsonError, parseJson, tooLarge } from "../http/json-body.js";
import { request } from "../rpc/messages.js";
import { isRecord } from "../support/json.js";
import { checkOptions } from "../support/options.js";
import { eventsOf, type TaskLog } from "../task-log.js";
import { AgentError, ErrorCodes, isAgentError } from "../wire/errors.js";
import type { TaskEvent } from "../wire/types.js";
import { Child, type ChildOptions } from "./child.js";
import { isBlank, type Line } from "./lines.js";
import { PushedTasks } from "./pushed-tasks.js";

export interface SpawnStdioOptions extends ChildOptions {
  /** The most bytes in one line from the agent: 64 MiB by default. */
  readonly maxBytes?: number | undefined;
}

/**
 * Starts an agent as a child process, without a shell. If it cannot start, or dies, calls reject and its unfinished
 * tasks fail, with the reason. Its stderr, and any line of its stdout that is not protocol, go to this process's stderr.
 */
export function spawnStdio(command: string, options: SpawnStdioOptions = {}): AgentClient {
  checkOptions("spawnStdio", options, ["args", "env", "cwd", "graceMs", "maxBytes"]);
  return clientOver(new StdioChannel(command, options));
}

interface OpenCall {
  readonly method: string;
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: unknown) => void;
}

class StdioChannel implements Channel {
  readonly #child: Child;
  readonly #maxBytes: number;
  readonly #tasks = new PushedTasks();
  readonly #calls = new Map<unknown, OpenCall>();
  #lastId = 0;
  #isClosed = false;
  #failure: AgentError | undefined;

  constructor(command: string, options: SpawnStdioOptions) {
    this.#maxBytes = options.maxBytes ?? DEFAULT_MAX_REPLY_BYTES;
    this.#child = new Child(command, options, this.#maxBytes, (line) => this.#receive(line));
    void this.#child.gone.then((reason) => this.#fail(this.#isClosed ? closedError() : reason));
  }

  call(method: string, params?: { id?: string }): Promise<unknown> {
    if (this.#failure) {
      // How a task ended stays known after its process has gone.
      const log = ["tasks/get", "tasks/cancel"].includes(method) && this.#tasks.find(params?.id ?? "");
      return log ? Promise.resolve(log.snapshot()) : Promise.reject(this.#failure);
    }
    return new Promise((resolve, reject) => {
      this.#calls.set(++this.#lastId, { method, resolve, reject });
      this.#child.send(request(this.#lastId, method, params));
    });
  }

  async *events(id: string, signal: AbortSignal | undefined): AsyncGenerator<TaskEvent> {
    const log = this.#tasks.find(id) ?? (await this.#subscribe(id));
    yield* eventsOf(log.follow({ signal }));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#child.stop();
    await this.#child.gone;
  }

  async #subscribe(id: string): Promise<TaskLog> {
    const reply = await this.call("tasks/subscribe", { id }).catch((error: unknown) => {
      if (isAgentError(error) && error.code === ErrorCodes.MethodNotFound) {
        return this.call("tasks/get", { id });
      }
      throw error;
    });
    if (this.#failure) throw this.#failure;
    return this.#tasks.expect(asTask(reply));
  }

  #receive(line: Line): void {
    if (this.#failure || isBlank(line)) return;
    let message: unknown;
    try {
      if (line.isTooLong) throw tooLarge(this.#maxBytes);
      message = parseJson(line.bytes, MAX_REPLY_DEPTH);
    } catch (error) {
      if (error instanceof JsonError && error.reason !== "malformed") return this.#giveUp(error);
      // Output that bypassed the agent's guard, and had no newline, runs into the next message.
      const start = line.bytes.indexOf('{"jsonrpc":', 1);
      if (start > 0) return this.#receiveAfterText(line.bytes, start);
    }
    if (!isRecord(message) || message.jsonrpc !== "2.0") return passOn(line.bytes);
    const event = eventIn(message);
    if (event) this.#tasks.receive(event);
    else if (!("method" in message)) this.#settle(message);
  }

  #receiveAfterText(bytes: Buffer, start: number): void {
    passOn(bytes.subarray(0, start));
    this.#receive({ bytes: bytes.subarray(start), isTooLong: false });
  }

  #settle(response: Record<string, unknown>): void {
    // An agent that could not read a request answers under a null id.
    const [id] = response.id === null && this.#calls.size === 1 ? this.#calls.keys() : [response.id];
    const call = this.#calls.get(id);
    if (!call) return;
    this.#calls.delete(id);
    try {
      const result = resultIn(response);
      if (call.method === "tasks/submit" || call.method === "tasks/provideInput") {
        this.#tasks.expect(asTask(result));
      }
      if (call.method === "agent/describe" && isRecord(result) && typeof result.taskRetention === "number") {
        this.#tasks.retentionSeconds = result.taskRetention;
      }
      call.resolve(result);
    } catch (error) {
      call.reject(error);
    }
  }

  /** Nothing says which call or task an unread line was for, so any of them might wait for ever. */
  #giveUp(error: JsonError): void {
    this.#fail(
      new AgentError(
        ErrorCodes.InternalError,
        `The agent was stopped, as a line of its output could not be read. ${error.message}`,
      ),
    );
    void this.#child.stop();
  }

  #fail(reason: AgentError): void {
    this.#failure ??= reason;
    for (const { reject } of this.#calls.values()) reject(reason);
    this.#calls.clear();
    this.#tasks.endAll(this.#isClosed ? undefined : reason.toJSON());
  }
}

function passOn(text: Buffer): void {
  process.stderr.write(Buffer.concat([text, Buffer.from("\n")]));
}
