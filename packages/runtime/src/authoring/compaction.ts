import { type AnyClass, erased } from "./class.js";
import type { ComponentDecorator } from "./injection.js";
import type { ModelChoice, PromptOptions, PromptVariables } from "./model-options.js";
import type { Named } from "./node-options.js";

export const TurnLimit = {
  /** Every turn of the thread, as far as the limit on memory's size allows. */
  ALL: "all",
} as const;
export type TurnLimit = (typeof TurnLimit)[keyof typeof TurnLimit];

/** On an application, a workflow, an agent or a model router. The innermost wins. */
export interface MemoryOptions {
  /** How many of the thread's latest turns a model sees as they were; 5 by default. */
  readonly uncompactedTurns?: number | TurnLimit;
  /** The `@Compaction` that summarises the turns before those. Without one, they are left out. */
  readonly compaction?: AnyClass;
}

export const CompactionStrategy = {
  /** Each summary stands alone, and the oldest leaves when the queue is full. */
  SummaryQueue: "summaryQueue",
  /** One summary, rewritten to take in each further stretch of turns. */
  SingleSummary: "singleSummary",
  /** No summary. It switches an inherited compaction off. */
  None: "none",
} as const;
export type CompactionStrategy = (typeof CompactionStrategy)[keyof typeof CompactionStrategy];

export interface CompactionOptions
  extends Named, Omit<ModelChoice, "maxTokens">, PromptOptions, PromptVariables {
  readonly strategy: CompactionStrategy;
  /** How many turns gather outside the window before they are summarised; 5 by default. */
  readonly turnsBetweenCompactions?: number;
  /** How many summaries a `SummaryQueue` keeps; 5 by default. */
  readonly summaryQueueLength?: number;
  /** For one summary; 2,048 by default. */
  readonly summaryMaxTokens?: number;
}

/** Summarises a thread's older turns, when a run begins. */
export const Compaction: (options: CompactionOptions) => ComponentDecorator = () => erased;
