import { DEFAULT_RETENTION_SECONDS, Timers } from "../support/timers.js";
import { TaskLog } from "../task-log.js";
import { isTerminal } from "../wire/states.js";
import type { RpcError, Task, TaskEvent } from "../wire/types.js";

/** How long the events of a task that was reported finished get to begin, before they are made up from the report. */
const FIRST_EVENT_MS = 1000;

/** The host's record of what an agent has pushed, so that events can be read late, and more than once. */
export class PushedTasks {
  retentionSeconds = DEFAULT_RETENTION_SECONDS;
  readonly #logs = new Map<string, TaskLog>();
  readonly #reportedFinished = new Map<string, Task>();
  readonly #timers = new Timers();

  find(id: string): TaskLog | undefined {
    return this.#logs.get(id);
  }

  receive(event: TaskEvent): void {
    this.#logOf(event.taskId).append(event);
  }

  /** Notes a task whose events are to come. */
  expect(task: Task): TaskLog {
    const log = this.#logOf(task.id);
    if (isTerminal(task.state) && !log.hasEnded) {
      this.#reportedFinished.set(task.id, task);
      this.#timers.after(FIRST_EVENT_MS, () => {
        if (log.isEmpty) log.end(task);
      });
    }
    return log;
  }

  /** Ends every unfinished task, because no more events will come. */
  endAll(error: RpcError | undefined): void {
    for (const log of this.#logs.values()) log.end(this.#reportedFinished.get(log.id) ?? { error });
    this.#timers.clear();
  }

  #logOf(id: string): TaskLog {
    const log =
      this.#logs.get(id) ??
      new TaskLog(id, () => {
        this.#reportedFinished.delete(id);
        this.#timers.after((this.retentionSeconds + 1) * 1000, () => this.#logs.delete(id));
      });
    this.#logs.set(id, log);
    return log;
  }
}
