import type { FollowOptions, NumberedEvent } from "./service.js";
import { isTerminal } from "./wire/states.js";
import type { Task, TaskEvent, TaskState } from "./wire/types.js";

type StatusEvent = Extract<TaskEvent, { type: "status" }>;

/**
 * The events of one task, and the task that they add up to. A reader is only a position in the list, so any number of
 * them, however slow, cost no more memory than one.
 */
export class TaskLog {
  readonly #task: Task;
  readonly #events: TaskEvent[] = [];
  readonly #waiting = new Set<() => void>();
  readonly #onEnd: () => void;

  constructor(
    readonly id: string,
    onEnd: () => void,
  ) {
    const now = new Date().toISOString();
    this.#task = { id, state: "submitted", createdAt: now, updatedAt: now, artifacts: [] };
    this.#onEnd = onEnd;
  }

  get state(): TaskState {
    return this.#task.state;
  }

  get hasEnded(): boolean {
    return isTerminal(this.state);
  }

  get isEmpty(): boolean {
    return this.#events.length === 0;
  }

  snapshot(): Task {
    return structuredClone(this.#task);
  }

  /** Adds an event, unless the task has ended. */
  append(event: TaskEvent): void {
    if (this.hasEnded) return;
    this.#events.push(event);
    this.#apply(event);
    for (const wake of this.#waiting) wake();
    if (isTerminal(this.state)) this.#onEnd();
  }

  appendStatus(state: TaskState, detail: Pick<StatusEvent, "message" | "prompt"> = {}): void {
    this.append({ type: "status", taskId: this.id, state, ...detail, timestamp: new Date().toISOString() });
  }

  /** Ends the task by legal moves: only a working task completes or fails. */
  end(outcome: Pick<Task, "result" | "error">): void {
    const { result, error } = outcome;
    if (!result && !error) return this.appendStatus("canceled");
    if (this.state !== "working") this.appendStatus("working");
    if (error) this.append({ type: "error", taskId: this.id, error });
    else if (result) this.append({ type: "result", taskId: this.id, result });
    this.appendStatus(error ? "failed" : "completed");
  }

  /** The events so far. They are shared, and must not be changed. */
  history(): readonly TaskEvent[] {
    return this.#events;
  }

  async *follow({ after = 0, signal }: FollowOptions = {}): AsyncGenerator<NumberedEvent> {
    let position = Math.min(after, this.#events.length);
    while (!signal?.aborted) {
      const event = this.#events[position];
      if (event) yield { id: ++position, event };
      else if (this.hasEnded) return;
      else await this.#nextChange(signal);
    }
  }

  async ended(): Promise<void> {
    while (!this.hasEnded) await this.#nextChange();
  }

  #nextChange(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        this.#waiting.delete(wake);
        signal?.removeEventListener("abort", wake);
        resolve();
      };
      this.#waiting.add(wake);
      signal?.addEventListener("abort", wake);
    });
  }

  #apply(event: TaskEvent): void {
    const task = this.#task;
    if (event.type === "artifact") task.artifacts?.push(event.artifact);
    else if (event.type === "result") task.result = event.result;
    else if (event.type === "error") task.error = event.error;
    else if (event.type === "status") {
      task.state = event.state;
      task.updatedAt = event.timestamp ?? new Date().toISOString();
    }
  }
}

/** The events alone, each a copy that its reader may keep or change. */
export async function* eventsOf(numbered: AsyncIterable<NumberedEvent>): AsyncGenerator<TaskEvent> {
  for await (const { event } of numbered) yield structuredClone(event);
}
