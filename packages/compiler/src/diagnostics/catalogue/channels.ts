import type { CatalogueSection } from "./entry.js";

export const channelCodes = {
  title: "Channels, stores and contexts",
  entries: {
    "channel.wrong-tool": {
      rule: "A role's channel and its reply interpreter are typed by `approves`, so that is the `input` of every tool that names the role, or a channel that extends it.",
      fix: "Name a role that approves the tool's input, or declare one for it.",
    },
    "channel.invalid-role": {
      rule: "A `@ChannelRole` is an abstract class that extends `ChannelOf<Self>`, and no other role. What implements it is a `@Channel`.",
      fix: "Declare it as `export abstract class YourRole extends ChannelOf<YourRole> {}`.",
    },
    "channel.shared-interpreter": {
      rule: "A reply interpreter is typed by what its role approves, so it serves one role.",
      fix: "Declare an interpreter for each role. They can share an options constant, or a base class without a decorator.",
    },
    "channel.duplicate-name": {
      rule: "Channels, roles and reply interpreters go by name in what a run records, so no two in an app share one.",
      fix: "Rename one of the two.",
    },
    "store.duplicate": {
      rule: "An application keeps its runs in one store.",
      fix: "List one store. To choose when the app starts, write one entry: `url ? providePostgres({ url }) : provideSqlite({ path })`.",
    },
    "store.incomplete": {
      rule: "`BaseCheckpointSaver`, `ExecutionRecordRepository` and `PausedExecutionRepository` describe the same runs, so all three come from one place: a store, or your own classes. `CostLedgerRepository` may be replaced alone.",
      fix: "List a class for each of the three and no store, or remove those that are listed.",
    },
    "context.not-declared": {
      rule: "A subclass of `TenantContext` or `ExecutionContext` has values only in an application that declares it. A subclass of `ApplicationContext` has none anywhere.",
      fix: "Name the class in `@Application({ tenantContext })` or `@Application({ executionContext })`.",
    },
    "context.prompt-unused": {
      rule: "A context's values come from the caller and never from a model, so nothing reads a `prompt` on its fields.",
      fix: "Remove `prompt`, or make it a comment.",
    },
    "context.reserved-field": {
      rule: "A subclass of a context adds fields, and agboss fills in those of the base. Only an execution context's `tenant` may be declared again, to narrow its type.",
      fix: "Rename the field.",
    },
  },
} as const satisfies CatalogueSection;
