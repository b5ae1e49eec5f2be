import { isRecord, type JournalEntry, type RunValues, type StartedEntry } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { type ExecuteOptions, invalid } from "../app/call-options.js";
import { RunBudget } from "../budgets/run-budget.js";
import type { TenantContext } from "../context/levels.js";
import type { ValidationMode } from "../dto/validators.js";
import { shapeOf } from "../effects/calls.js";
import type { Run } from "../engine/run.js";
import { Feed } from "../events/feed.js";
import { NO_MEMORY } from "../memory/thread.js";
import type { NewExecution } from "../store/records.js";

const NONE = Object.freeze({});

export function makeRun(app: Assembly, record: NewExecution, journal: JournalEntry[]): Run {
  const { executionId, tenantId, threadId, owner } = record;
  const { metadata = NONE, tenant, execution = NONE, version } = journal[0] as StartedEntry;
  return {
    app,
    executionId,
    threadId,
    owner,
    metadata: Object.freeze(metadata),
    tenant: tenantOf(app, tenantId, tenant),
    values: frozen(execution),
    startedVersion: version,
    executionContext: undefined,
    memory: NO_MEMORY,
    journal,
    budget: new RunBudget(app, executionId, journal),
    feed: new Feed(),
  };
}

export function tenantOf(app: Assembly, tenantId: string, fields: RunValues["tenant"]): TenantContext {
  const { application } = app.container.builtIns;
  return Object.freeze({ tenantId, weight: 1, ...frozen(fields), application });
}

/** Validates and copies what the caller gives for the contexts, or what a stored run has for them. */
export function readValues(
  app: Assembly,
  { metadata, tenant, execution }: Pick<ExecuteOptions, "metadata" | "tenant" | "execution">,
  mode: ValidationMode,
): RunValues {
  const { contexts } = app.container.builtIns;
  if ((metadata ?? tenant ?? execution ?? contexts.tenant ?? contexts.execution) === undefined) return NONE;
  const read = (option: "tenant" | "execution", given: object): Record<string, unknown> | undefined => {
    const declared = contexts[option];
    if (declared) {
      return app.validators.of(shapeOf(app.links, declared.part.id), mode)(given) as Record<string, unknown>;
    }
    const [key] = Object.keys(given);
    if (key === undefined || mode === "lenient") return undefined;
    throw invalid(
      `\`${option}.${key.slice(0, 100)}\``,
      `a field of the application's \`${option}Context\`, and it declares none`,
    );
  };
  if (!isRecord(execution ?? NONE)) throw invalid("`execution` of execute", "an object");
  const {
    tenantId: _tenantId,
    weight,
    ...fields
  } = typeof tenant === "object" ? tenant : (NONE as Exclude<typeof tenant, string | undefined>);
  if (weight !== undefined && !(Number.isFinite(weight) && weight > 0)) {
    throw invalid("`tenant.weight`", "a number above 0");
  }
  const ofTenant = read("tenant", fields);
  const ofExecution = read("execution", execution ?? NONE);
  return {
    ...(metadata && { metadata: { ...metadata } }),
    ...((ofTenant ?? weight) !== undefined && {
      tenant: { ...ofTenant, ...(weight !== undefined && { weight }) },
    }),
    ...(ofExecution && { execution: ofExecution }),
  };
}

function frozen<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const member of Object.values(value)) frozen(member);
  return Object.freeze(value);
}
