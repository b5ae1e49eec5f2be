import type { CatalogueSection } from "./entry.js";

export const memoryCodes = {
  title: "Memory",
  entries: {
    "compaction.not-a-compaction": {
      rule: "`compaction` takes a class that has `@Compaction`.",
      fix: "Name such a class. `agboss generate compaction <name>` writes one.",
    },
    "compaction.invalid-setting": {
      rule: "A compaction's counts are whole numbers above 0. Only a `SummaryQueue` has a `summaryQueueLength`, and `None` takes no model, prompt or count.",
      fix: "Correct the setting, or remove it.",
    },
    "compaction.decision-model": {
      rule: "A summary is text, and a decision model writes none.",
      fix: "Name a chat model.",
    },
    "compaction.duplicate-name": {
      rule: "A thread keeps summaries under their compaction's name, so no two compactions of an app share one.",
      fix: "Rename one of them.",
    },
    "compaction.uncompacted-turns-invalid": {
      rule: "`uncompactedTurns` is a whole number, 0 or more, or `TurnLimit.ALL`.",
      fix: "Write a number of turns, or `TurnLimit.ALL` for every turn.",
    },
    "memory.not-a-strategy": {
      rule: "`memoryStrategy` takes an `@Injectable` class of your own that extends `BaseMemoryStrategy`, and is not abstract.",
      fix: "Declare an `@Injectable()` subclass of `BaseMemoryStrategy` or `SlidingWindowStrategy`, from `agboss/memory`, and name that.",
    },
  },
} as const satisfies CatalogueSection;

export const memoryRunCodes = {
  title: "Memory in a run",
  entries: {
    compaction: {
      rule: "A run first summarises the turns that are due. A summary that is empty or cut short is asked for once more; after that, or if the model call fails, the run fails before its first step. No turn is lost.",
      fix: "Read the error's `cause`, and raise `summaryMaxTokens` if the summary was cut short. The thread's next run, or a retry, compacts the same turns.",
    },
  },
} as const satisfies CatalogueSection;
