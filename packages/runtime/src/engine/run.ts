import type { JournalEntry } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import type { RunBudget } from "../budgets/run-budget.js";
import type { TenantContext } from "../context/levels.js";
import type { Feed } from "../events/feed.js";
import type { ThreadMemory } from "../memory/thread.js";
import type { Observation } from "../observers/observation.js";

/** What the effects of one run share. */
export interface Run {
  readonly app: Assembly;
  readonly executionId: string;
  readonly threadId: string;
  readonly owner: string | undefined;
  readonly metadata: Readonly<Record<string, string>>;
  readonly tenant: TenantContext;
  /** The fields of the application's subclass of `ExecutionContext`. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly startedVersion: string;
  /** The caller's own object. It stays in memory, and is set each time that the run is taken up. */
  executionContext: unknown;
  memory: ThreadMemory;
  readonly journal: JournalEntry[];
  readonly budget: RunBudget;
  readonly feed: Feed;
  /** Set while an engine drives the run, in an app with observers or a tracer. */
  observation?: Observation | undefined;
}
