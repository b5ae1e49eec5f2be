import { wireCopy } from "../support/json.js";
import { AgentError, ErrorCodes } from "../wire/errors.js";
import { checkedParams, refuseEmpty } from "../wire/params.js";
import type { AgentConfig, AgentDescriptor, Part, SubmitOptions, Task, TaskEvent } from "../wire/types.js";
import { asConfig, asDescriptor, asTask } from "./replies.js";

export interface EventsOptions {
  /** Stops the reading, which then throws the signal's reason. The task goes on. */
  readonly signal?: AbortSignal | undefined;
}

/** An agent, wherever it runs. Every call that fails rejects with an `AgentError`. */
export interface AgentClient {
  /** Rejects with `UnsupportedVersion` if the agent speaks an incompatible version of the contract. */
  describe(): Promise<AgentDescriptor>;
  /** Replaces the configuration for later tasks. It gives the effective one, with secrets still as references. */
  configure(config: AgentConfig): Promise<AgentConfig>;
  submit(goal: Part[], options?: SubmitOptions): Promise<Task>;
  get(id: string): Promise<Task>;
  cancel(id: string): Promise<Task>;
  provideInput(id: string, input: Part[]): Promise<Task>;
  /** The task's events from the first, for any number of readers. They end with a terminal status, or throw. */
  events(id: string, options?: EventsOptions): AsyncIterable<TaskEvent>;
  /** Stops an agent that this client runs, and cancels its tasks. A remote agent's tasks go on. */
  close(): Promise<void>;
}

/** What differs between the transports. */
export interface Channel {
  call(method: string, params?: object): Promise<unknown>;
  /** It may end early, without an error, once the signal has aborted. */
  events(id: string, signal: AbortSignal | undefined): AsyncIterable<TaskEvent>;
  close(): Promise<void>;
}

export const closedError = (): AgentError => new AgentError(ErrorCodes.InvalidState, "The client is closed.");

export function clientOver(channel: Channel): AgentClient {
  let closing: Promise<void> | undefined;

  function call(method: string, params?: object): Promise<unknown> {
    if (closing) throw closedError();
    return channel.call(method, wireCopy(params, `The argument of ${method}`));
  }

  async function* events(id: string, signal: AbortSignal | undefined): AsyncGenerator<TaskEvent> {
    if (closing) throw closedError();
    signal?.throwIfAborted();
    for await (const event of channel.events(checkedParams("task-ref", { id }).id, signal)) {
      signal?.throwIfAborted();
      yield event;
    }
    signal?.throwIfAborted();
  }

  return {
    describe: async () => asDescriptor(await call("agent/describe")),
    configure: async (config) => asConfig(await call("agent/configure", { config })),
    async submit(goal, options) {
      refuseEmpty("goal", goal);
      return asTask(await call("tasks/submit", { ...options, goal }));
    },
    get: async (id) => asTask(await call("tasks/get", { id })),
    cancel: async (id) => asTask(await call("tasks/cancel", { id })),
    async provideInput(id, input) {
      refuseEmpty("input", input);
      return asTask(await call("tasks/provideInput", { id, input }));
    },
    events: (id, { signal } = {}) => ({ [Symbol.asyncIterator]: () => events(id, signal) }),
    close: () => (closing ??= channel.close()),
  };
}
