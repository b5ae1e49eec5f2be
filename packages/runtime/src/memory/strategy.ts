import type { TurnLimit } from "../authoring/compaction.js";
import type { Awaitable } from "../authoring/handlers.js";

/** An earlier turn, in the words that a model reads. */
export interface MemoryTurn {
  readonly input: string;
  readonly output: string;
}

/** What an agent sees of its thread, oldest first. */
export interface MemoryView {
  /** A turn that is passed on as it was offered keeps its tool calls. */
  readonly history: readonly MemoryTurn[];
  readonly summaries: readonly string[];
}

/** What the agent would see without a strategy. */
export interface MemoryContext extends MemoryView {
  readonly tenantId: string;
  readonly threadId: string;
  /** The name of the agent's node. */
  readonly agent: string;
  /** The message that it is about to answer. */
  readonly input: string;
}

/** A finished run, with its values whole. */
export interface FinishedTurn {
  /** The same when a turn is handed over again. */
  readonly executionId: string;
  /** Its place in the thread, from 1. */
  readonly number: number;
  readonly start: string;
  readonly input: unknown;
  readonly finish: string;
  readonly output: unknown;
}

export interface MemoryUpdateInput {
  readonly tenantId: string;
  readonly threadId: string;
  readonly turn: FinishedTurn;
}

/** agboss waits for it, and does not read it. */
export type MemoryUpdate = unknown;

/** Chooses what an agent remembers. An `@Injectable` subclass is named in `@Agent({ memoryStrategy })`. */
export abstract class BaseMemoryStrategy {
  /** How many turns it is offered, unless its agent sets `uncompactedTurns` itself. Read when the app starts. */
  declare readonly uncompactedTurns?: number | TurnLimit;

  /** Called once for each visit of the agent. What it returns is journaled, and holds across pauses. */
  abstract buildContext(context: MemoryContext): Awaitable<MemoryView>;

  /**
   * Takes each finished turn of the thread, in order, before the next `buildContext` on that thread. After a failure
   * or a crash it may be given a turn again.
   */
  updateMemory?(update: MemoryUpdateInput): Awaitable<MemoryUpdate>;
}
