import type { RagSearchResultDto } from "../dto/standard.js";
import type { Duration } from "../units/units.js";
import { type AnyClass, erased } from "./class.js";
import type { Awaitable } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";

export const RagMode = {
  /** The model searches when it chooses to, with the tool `search-<name>-tool`. */
  Tool: "tool",
  /** The agent's input is searched for once, and the hits are appended to it. */
  Context: "context",
} as const;
export type RagMode = (typeof RagMode)[keyof typeof RagMode];

/** An entry of an agent's `rag`. */
export interface RagBinding {
  /** A `@Rag` class. */
  readonly use: AnyClass;
  readonly mode: RagMode;
}

export interface RetrieveOptions {
  /** Further results are dropped. */
  readonly topK: number;
  /** Aborts at the timeout, and when the step is cancelled. */
  readonly signal: AbortSignal;
}

export interface RagRetrieval {
  /** Best first. */
  readonly results: readonly Readonly<RagSearchResultDto>[];
  /** What the search cost. It counts as the run's spend. */
  readonly costUsd?: number | undefined;
}

export interface IndexProgress {
  readonly done: number;
  readonly total: number;
}

export interface IndexOptions {
  readonly onProgress?: ((progress: IndexProgress) => void) | undefined;
}

export interface IndexReport {
  /** How many the index holds now. */
  readonly documents: number;
  readonly chunks: number;
  /** What could not be indexed. */
  readonly skipped: readonly { readonly source: string; readonly reason: string }[];
  /** How many documents were new or had changed. */
  readonly updated?: number | undefined;
  /** How many were taken out of the index. */
  readonly removed?: number | undefined;
  readonly costUsd?: number | undefined;
}

export interface RagConnector {
  readonly retrieve: (query: string, options: RetrieveOptions) => Awaitable<RagRetrieval>;
  /** Brings the index up to date, for `agboss rag index` and `app.knowledge.index`. */
  readonly index?: (options: IndexOptions) => Awaitable<IndexReport>;
}

export interface RagOptions<Deps extends Dependencies = Dependencies> extends WithDeps<Deps> {
  readonly name: string;
  /** What it holds. A model reads this to decide when to search it. */
  readonly description: string;
  /** The most results that a model is given for one search. */
  readonly topK: number;
  /** For one search; 30 seconds by default. */
  readonly timeout?: Duration;
}

/** A knowledge base, which agents list in `rag`. The class implements `RagConnector`. */
export const Rag: <const Deps extends Dependencies = []>(
  options: RagOptions<Deps>,
) => ComponentDecorator<Deps, RagConnector> = () => erased;
