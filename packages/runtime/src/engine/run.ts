import type { JournalEntry } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import type { RememberedTurn } from "../app/threads.js";
import type { Budget } from "../effects/budget.js";

/** What the effects of one run share. */
export interface Run {
  readonly app: Assembly;
  readonly executionId: string;
  readonly threadId: string;
  readonly owner: string | undefined;
  readonly metadata: Readonly<Record<string, string>>;
  /** The caller's own object. It stays in memory. */
  readonly executionContext: unknown;
  /** The thread's earlier turns, oldest first. */
  readonly memory: readonly RememberedTurn[];
  readonly journal: JournalEntry[];
  readonly budget: Budget;
}
