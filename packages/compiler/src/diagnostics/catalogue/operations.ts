import type { CatalogueSection } from "./entry.js";

export const operationCodes = {
  title: "Observers and health checks",
  entries: {
    "observer.no-hooks": {
      rule: "An observer has at least one hook. Without one, it would hear of nothing.",
      fix: "Add a hook such as `onExecutionEnd(event)`, or move the class to `providers`.",
    },
    "observer.unlisted": {
      rule: "A class with an observer's hook is in the application's `observers`, or in the `deps` of one that is. From `providers` it would hear of nothing.",
      fix: "Move it to `@Application({ observers })`. If the method is no hook, rename it.",
    },
    "observer.unknown-hook": {
      rule: "A public method of an observer whose name begins with `on` and a capital is a hook, so a misspelt one cannot go unnoticed.",
      fix: "Give it the name of a hook. If it is a helper, make it private or rename it.",
    },
    "health.not-a-health-check": {
      rule: "Each entry of `healthChecks` is a class with `@HealthCheck`.",
      fix: "Put `@HealthCheck({ name, timeout })` on the class, or remove it from the list.",
    },
    "health.duplicate-name": {
      rule: "A health report lists its checks by name, so no two in an application share one.",
      fix: "Rename one of the two.",
    },
  },
} as const satisfies CatalogueSection;

export const telemetryCodes = {
  title: "Observing a run",
  entries: {
    "observer.failed": {
      rule: "A hook that throws or rejects changes nothing in the run. It gives this process warning, at most once a minute for each hook.",
      fix: "Mend the hook that the warning names.",
    },
    "otel.missing-api": {
      rule: "`agboss/otel` uses the project's own copy of `@opentelemetry/api`, which agboss does not install.",
      fix: "Run `npm install @opentelemetry/api`.",
    },
  },
} as const satisfies CatalogueSection;
