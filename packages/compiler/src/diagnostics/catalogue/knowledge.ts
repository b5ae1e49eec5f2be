import type { CatalogueSection } from "./entry.js";

export const knowledgeCodes = {
  title: "Knowledge bases",
  entries: {
    "rag.not-a-rag": {
      rule: "Each entry of an agent's `rag` names a class with `@Rag` in `use`.",
      fix: "Put `@Rag({ name, description, topK })` on the class, or name another. A `@Tool` belongs in `tools`.",
    },
    "rag.duplicate-use": {
      rule: "An agent uses a knowledge base at most once in each mode.",
      fix: "Remove one of the two entries.",
    },
    "rag.duplicate-name": {
      rule: "Knowledge bases go by name in a run's journal, in its spend and in `agboss rag index`, so no two in an app share one.",
      fix: "Rename one of the two.",
    },
  },
} as const satisfies CatalogueSection;

export const indexCodes = {
  title: "Indexing a knowledge base",
  entries: {
    "rag.unknown": {
      rule: "An app has the knowledge bases that its agents list in `rag`, and finds one by the `name` in its `@Rag`.",
      fix: "Give one of the names that the message lists, or add the knowledge base to an agent's `rag`.",
    },
    "rag.no-index": {
      rule: "Only a knowledge base with an `index` method can be indexed. `SqliteFtsConnector` has one.",
      fix: "Add `index()` to the class, or fill what it searches by that system's own means.",
    },
    "rag.index-failed": {
      rule: "A knowledge base's `index` threw, or did not return `{ documents, chunks, skipped }`.",
      fix: "Mend the cause that the message names, and index again.",
    },
    "rag.missing-folder": {
      rule: "`SqliteFtsConnector` reads its documents from `folder`, which is taken from the working directory. An index is left as it is while its folder cannot be read.",
      fix: "Create the folder, or correct `folder`. An absolute path works from any directory.",
    },
    "rag.foreign-file": {
      rule: "`SqliteFtsConnector` writes only to a `dbFile` that is missing, is empty, or is an index that it made.",
      fix: "Give `dbFile` a path of its own. If the file is a damaged index, delete it.",
    },
    "rag.index-unavailable": {
      rule: "An index needs a file and a folder that the process may write to, space on their disk, and a lock that no other connection holds for 10 seconds.",
      fix: "Mend the cause that the message names. An index holds nothing of its own, so a damaged one can be deleted.",
    },
  },
} as const satisfies CatalogueSection;
