import type { AgentConfig, AgentDescriptor, Part, SubmitOptions, Task, TaskEvent } from "./wire/types.js";

export type Awaitable<Value> = Value | Promise<Value>;

/** Who makes a call. It comes from authentication, never from a message. */
export interface Caller {
  readonly id: string;
}

/** The one caller of a transport that has no authentication. */
export const ANONYMOUS: Caller = Object.freeze({ id: "" });

/** An event with its place in its task: a whole number that grows, and is the same for every reader. */
export interface NumberedEvent {
  readonly id: number;
  readonly event: TaskEvent;
}

export interface FollowOptions {
  /** The `id` of the last event that the reader has. Without it, the events start from the first. */
  readonly after?: number | undefined;
  /** Aborts when the reader has gone. The events then end, even if they are waiting. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * An agent as the transports see it. Parameters arrive in their valid wire shapes. An `AgentError` that a method throws
 * goes to the caller; anything else is reported to the operator, and the caller gets a bare `InternalError`. A task
 * of another caller is `TaskNotFound`.
 */
export interface AgentService<Who extends Caller = Caller> {
  /** The descriptor is public, so it is asked for without a caller. */
  describe(): Awaitable<AgentDescriptor>;
  configure(config: AgentConfig, caller: Who): Awaitable<AgentConfig>;
  submit(goal: Part[], options: SubmitOptions, caller: Who): Awaitable<Task>;
  get(id: string, caller: Who): Awaitable<Task>;
  cancel(id: string, caller: Who): Awaitable<Task>;
  provideInput(id: string, input: Part[], caller: Who): Awaitable<Task>;
  /**
   * The task's events so far, then those to come, up to its terminal status. They are taken only as fast as the reader
   * reads. An unknown task is refused by this call, not by the iterable.
   */
  follow(id: string, options: FollowOptions, caller: Who): Awaitable<AsyncIterable<NumberedEvent>>;
}
