import type { CatalogueSection } from "./entry.js";

/** The codes of the `StoreError`s that the SQLite and PostgreSQL stores throw. */
export const storeCodes = {
  title: "Stores",
  entries: {
    "store.missing-driver": {
      rule: "A store loads its driver when it opens. `pg` is an optional peer, and libsql has a binary for each platform.",
      fix: "Run the install command that the message gives, on the machine that runs the app. Leave libsql out of a bundle.",
    },
    "store.unavailable": {
      rule: "The SQLite file cannot be opened for writing, or PostgreSQL refused the login or did not answer. Once open, the PostgreSQL store tries again for 20 seconds first.",
      fix: "Check the file's path and permissions, or the server and its URL. Then recover the runs that were stopped.",
    },
    "store.locked": {
      rule: "SQLite has one writer at a time. Another connection kept a transaction open for the 10 seconds that the store waits.",
      fix: "End that transaction, which is often a database browser's, and try again.",
    },
    "store.full": {
      rule: "The database could not grow: its disk is full, or a quota or a limit on file size is reached. The write had no effect, and earlier ones are kept.",
      fix: "Free some space, then recover the runs that were stopped. Prune ended runs to keep the database small.",
    },
    "store.corrupt": {
      rule: "The database is damaged, or the file is not a database. agboss neither repairs nor replaces it.",
      fix: "Check that `path` names the right file. If it does, restore it from a backup.",
    },
    "store.newer-schema": {
      rule: "A later version of agboss has migrated the database. This version could misread it, and so leaves it untouched.",
      fix: "Upgrade agboss, or use another database.",
    },
    "store.closed": {
      rule: "An app closes its store last, and the store's repositories cannot be used after that.",
      fix: "Await whatever uses the store before closing the app.",
    },
    "store.failed": {
      rule: "The database refused an operation for a reason that has no code of its own, such as a missing table or an execution id that is taken. The operation had no effect.",
      fix: "Read the `cause`. Check that nothing else alters the `agboss_` tables, and that an `IdGenerator` of your own never repeats an id.",
    },
  },
} as const satisfies CatalogueSection;
