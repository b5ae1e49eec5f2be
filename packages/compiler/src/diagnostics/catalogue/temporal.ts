import type { CatalogueSection } from "./entry.js";

export const temporalCodes = {
  title: "Temporal",
  entries: {
    "temporal.missing-sdk": {
      rule: "Temporal's packages are optional peers. A process that starts runs needs the client, and a worker needs three more.",
      fix: "Run the install command that the message gives.",
    },
    "temporal.unreachable": {
      rule: "The Temporal server did not answer within 10 seconds, refused the app, or lacks its namespace. A call that waits for a run gives up after 30 seconds without it.",
      fix: "Check the server and the options of provideTemporal. If the error has an `executionId`, the run is stored and goes on by itself; otherwise nothing has changed.",
    },
    "temporal.no-worker": {
      rule: "A call waits 5 seconds for a worker to poll the app's task queue, and stores nothing without one.",
      fix: "Start `agboss worker` with the same `namespace` and `taskQueue`. If the error has an `executionId`, that run goes on then.",
    },
    "temporal.worker-failed": {
      rule: "A worker outlasts a server that is away, but stops if the server refuses it or Temporal's SDK fails.",
      fix: "See to the reason in the message, and start the worker again. Its steps have gone to other workers.",
    },
    "temporal.no-store": {
      rule: "Values and journals never pass through Temporal, so callers and workers need one store.",
      fix: "Add providePostgres to `providers`, or provideSqlite if all of them are on one machine. Apps with different stores need different task queues.",
    },
    "temporal.codec": {
      rule: "Every payload that goes to Temporal passes through `payloadCodec`, and that threw.",
      fix: "Mend the codec, or what it depends on. If the error has an `executionId`, the run is stored and goes on then.",
    },
    "temporal.execution-context": {
      rule: "`executionContext` is never stored or sent, so a worker has only what the application's `restoreContext` makes.",
      fix: "Add `restoreContext` to the application, or pass the values as `metadata` or `execution`.",
    },
    "temporal.not-provided": {
      rule: "A worker serves an app whose runs go to Temporal. Any other app runs its workflows itself.",
      fix: "Add provideTemporal to the application's `providers`.",
    },
  },
} as const satisfies CatalogueSection;
