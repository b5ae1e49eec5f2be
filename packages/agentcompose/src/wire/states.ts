import type { TaskEvent, TaskState } from "./types.js";

const MOVES: Readonly<Record<TaskState, readonly TaskState[]>> = {
  submitted: ["working", "canceled"],
  working: ["input-required", "completed", "failed", "canceled"],
  "input-required": ["working", "canceled"],
  completed: [],
  failed: [],
  canceled: [],
};

export const TASK_STATES = Object.keys(MOVES) as readonly TaskState[];

export const canMove = (from: TaskState, to: TaskState): boolean => MOVES[from].includes(to);

export const isTerminal = (state: TaskState): boolean => MOVES[state].length === 0;

/** Whether nothing follows the event. */
export const isLastEvent = (event: TaskEvent): boolean => event.type === "status" && isTerminal(event.state);
