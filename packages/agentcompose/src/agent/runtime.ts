import { randomUUID } from "node:crypto";
import { type Configurer, configurerOf } from "../config/configurer.js";
import { type SecretSource, TaskSecrets } from "../config/secrets.js";
import {
  type AgentService,
  ANONYMOUS,
  type Caller,
  type FollowOptions,
  type NumberedEvent,
} from "../service.js";
import { wireCopy } from "../support/json.js";
import { checkOptions } from "../support/options.js";
import { DEFAULT_RETENTION_SECONDS, Timers, within } from "../support/timers.js";
import { eventsOf, TaskLog } from "../task-log.js";
import { AgentError, ErrorCodes, isAgentError, taskNotFound } from "../wire/errors.js";
import { checkedParams, refuseEmpty } from "../wire/params.js";
import type { AgentConfig, AgentDescriptor, Part, SubmitOptions, Task, TaskEvent } from "../wire/types.js";
import { type AgentDefinition, defineAgent } from "./define-agent.js";
import { failureOf, resultOf } from "./outcome.js";
import { RunningTask } from "./running-task.js";

export interface RuntimeOptions {
  /** Where secret references are looked up: the environment by default. */
  readonly secrets?: SecretSource | undefined;
  /** How many unfinished tasks one caller may have before it gets `RateLimited`: 1000 by default. */
  readonly maxActiveTasks?: number | undefined;
  /** Told of anything but an `AgentError` that a handler throws, stack and all. The caller gets only its message. */
  readonly onError?: ((error: unknown) => void) | undefined;
}

export const RUNTIME_OPTIONS = ["secrets", "maxActiveTasks", "onError"] as const;

export interface CloseOptions {
  /** How long unfinished tasks get before they are canceled: no time by default. */
  readonly drainMs?: number | undefined;
}

/** A quick task must outlast the round trip that asks for its events. */
const LEAST_RETENTION_SECONDS = 1;

/** Everything that belongs to one caller. No method reaches across accounts. */
interface Account {
  config?: AgentConfig;
  readonly tasks: Map<string, RunningTask>;
  readonly byKey: Map<string, RunningTask>;
  readonly active: Set<RunningTask>;
}

/** Runs an agent's tasks in memory. The transports are thin layers over it. */
export class AgentRuntime implements AgentService {
  readonly #agent: AgentDefinition;
  readonly #options: RuntimeOptions;
  readonly #configurer: Configurer;
  readonly #accounts = new Map<string, Account>();
  readonly #expiries = new Timers();
  #isClosed = false;

  constructor(agent: AgentDefinition, options: RuntimeOptions = {}) {
    checkOptions("AgentRuntime", options, RUNTIME_OPTIONS);
    this.#agent = defineAgent(agent);
    this.#options = options;
    this.#configurer = configurerOf(this.#agent.descriptor.configSchema);
  }

  describe(): AgentDescriptor {
    return structuredClone(this.#agent.descriptor);
  }

  /** Replaces the caller's configuration, for the tasks that it submits from now on. */
  configure(config: AgentConfig, caller: Caller = ANONYMOUS): AgentConfig {
    const effective = this.#configurer(config);
    this.#accountOf(caller).config = effective;
    return structuredClone(effective);
  }

  // eslint-disable-next-line @typescript-eslint/require-await -- A refusal is a rejection.
  async submit(goal: Part[], options: SubmitOptions = {}, caller: Caller = ANONYMOUS): Promise<Task> {
    refuseEmpty("goal", goal);
    const request = checkedParams("task-submit", wireCopy({ ...options, goal }, "The goal"));
    const key = request.idempotencyKey;
    const earlier = key === undefined ? undefined : this.#accounts.get(caller.id)?.byKey.get(key);
    if (earlier) return earlier.log.snapshot();

    this.#admit(request, caller);
    const task = this.#open(caller, key);
    const { config } = this.#accountOf(caller);
    queueMicrotask(() => void this.#run(task, request, config, caller));
    return task.log.snapshot();
  }

  get(id: string, caller: Caller = ANONYMOUS): Task {
    return this.#find(id, caller).log.snapshot();
  }

  /** A task that has already ended is returned as it is. */
  cancel(id: string, caller: Caller = ANONYMOUS): Task {
    const task = this.#find(id, caller);
    task.cancel();
    return task.log.snapshot();
  }

  provideInput(id: string, input: Part[], caller: Caller = ANONYMOUS): Task {
    refuseEmpty("input", input);
    const checked = checkedParams("task-provide-input", wireCopy({ id, input }, "The input"));
    const task = this.#find(id, caller);
    task.provideInput(checked.input);
    return task.log.snapshot();
  }

  /** The task's events from the first, then those to come, up to its terminal status. */
  subscribe(id: string, caller: Caller = ANONYMOUS): AsyncIterable<TaskEvent> {
    return eventsOf(this.follow(id, {}, caller));
  }

  /** `subscribe` for a transport: the events are numbered, and are shared between readers. */
  follow(id: string, options: FollowOptions = {}, caller: Caller = ANONYMOUS): AsyncIterable<NumberedEvent> {
    return this.#find(id, caller).log.follow(options);
  }

  /** Takes no more tasks, and cancels those that do not end in time. */
  async close(options: CloseOptions = {}): Promise<void> {
    checkOptions("close", options, ["drainMs"]);
    this.#isClosed = true;
    const active = [...this.#accounts.values()].flatMap((account) => [...account.active]);
    if (options.drainMs) await within(options.drainMs, Promise.all(active.map(({ log }) => log.ended())));
    for (const task of active) task.cancel();
    this.#expiries.clear();
  }

  #accountOf({ id }: Caller): Account {
    const account = this.#accounts.get(id) ?? { tasks: new Map(), byKey: new Map(), active: new Set() };
    this.#accounts.set(id, account);
    return account;
  }

  #find(id: string, caller: Caller): RunningTask {
    const task = this.#accounts.get(caller.id)?.tasks.get(checkedParams("task-ref", { id }).id);
    if (!task) throw taskNotFound(id);
    return task;
  }

  #admit({ capabilityId }: SubmitOptions, caller: Caller): void {
    if (this.#isClosed) {
      throw new AgentError(ErrorCodes.InvalidState, "The agent is closed, and takes no more tasks.");
    }
    const capabilities = this.#agent.descriptor.capabilities.map(({ id }) => id);
    if (capabilityId !== undefined && !capabilities.includes(capabilityId)) {
      const message = `The agent has no such capability. It has ${capabilities.join(", ")}.`;
      throw new AgentError(ErrorCodes.CapabilityNotSupported, message, { capabilities });
    }
    const { maxActiveTasks = 1000 } = this.#options;
    if (this.#accountOf(caller).active.size >= maxActiveTasks) {
      const message = `The limit of ${maxActiveTasks} unfinished tasks is reached. Wait for one to end, or cancel one.`;
      throw new AgentError(ErrorCodes.RateLimited, message);
    }
  }

  #open(caller: Caller, key: string | undefined): RunningTask {
    const { taskRetention = DEFAULT_RETENTION_SECONDS } = this.#agent.descriptor;
    const account = this.#accountOf(caller);
    const forget = (): void => {
      account.tasks.delete(log.id);
      if (key !== undefined) account.byKey.delete(key);
      if (account.tasks.size === 0 && !account.config) this.#accounts.delete(caller.id);
    };
    const log = new TaskLog(`task_${randomUUID()}`, () => {
      account.active.delete(task);
      this.#expiries.after(Math.max(taskRetention, LEAST_RETENTION_SECONDS) * 1000, forget);
    });
    const task = new RunningTask(log);
    account.tasks.set(log.id, task);
    account.active.add(task);
    if (key !== undefined) account.byKey.set(key, task);
    return task;
  }

  async #run(
    task: RunningTask,
    request: SubmitOptions & { goal: Part[] },
    configured: AgentConfig | undefined,
    caller: Caller,
  ): Promise<void> {
    const { log } = task;
    const { goal, capabilityId, metadata, extensions } = request;
    const { secrets: source = process.env, onError } = this.#options;
    const secrets = new TaskSecrets();
    const reporters = task.reporters();
    reporters.status("working");
    try {
      const config = await secrets.resolve(configured ?? this.#configurer({}), source, caller);
      if (log.hasEnded) return;
      const ctx = { ...reporters, taskId: log.id, config, caller, capabilityId, metadata, extensions };
      const returned: unknown = await this.#agent.handle(goal, ctx);
      task.end({ result: resultOf(returned, log.history()) });
    } catch (error) {
      // A canceled handler is expected to throw.
      if (log.hasEnded) return;
      task.end({ error: failureOf(error, (text) => secrets.redact(text)) });
      if (!isAgentError(error)) onError?.(error);
    }
  }
}
