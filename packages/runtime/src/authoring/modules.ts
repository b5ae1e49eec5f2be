import type { ExecutionContext } from "../context/execution-context.js";
import type { TenantContext } from "../context/levels.js";
import type { ByteSize, Duration, Usd } from "../units/units.js";
import { type AnyClass, erased } from "./class.js";
import type { MemoryOptions } from "./compaction.js";
import type { ComponentDecorator, Provider } from "./injection.js";
import type { ModelChoice, ModelSettings } from "./model-options.js";
import type { PathEnd } from "./paths.js";
import type { Transition } from "./transitions.js";

/** What the workflow's own nodes use unless they say otherwise. */
export interface WorkflowDefaults {
  readonly models?: ModelSettings;
  /** For routers and arbiters. `kind` is an older spelling: the model's id says which kind it is. */
  readonly router?: ModelChoice & { readonly kind?: "jev" | "llm" | "chat" };
  /** For the guardrails that check its nodes, and those of the workflows that it nests. */
  readonly guardrail?: ModelChoice;
  readonly tools?: { readonly maxToolCalls?: number; readonly maxResultSize?: ByteSize };
  /** An older spelling of `uncompactedTurns`. */
  readonly history?: { readonly limit: number };
}

export interface WorkflowOptions extends MemoryOptions {
  readonly name: string;
  readonly version: string;
  /** What a router's model reads when this workflow is a route's target. */
  readonly description?: string;
  /** Paths, or transitions. */
  readonly flow: readonly (PathEnd | Transition)[];
  readonly defaults?: WorkflowDefaults;
  /** The most visits of agents, routers and actions in one execution, nested workflows and branches included. */
  readonly maxSteps?: number;
  /** They check its agents and model routers, and those of the workflows that it nests. */
  readonly guardrails?: readonly AnyClass[];
  readonly providers?: readonly Provider[];
  /** `@PiiPolicy` classes for all of its nodes, those of nested workflows included. */
  readonly piiPolicies?: readonly AnyClass[];
  /** The `@McpServer` classes that its tools use. */
  readonly mcp?: readonly AnyClass[];
}

export const Workflow: (options: WorkflowOptions) => ComponentDecorator = () => erased;

export interface WorkflowLimits {
  readonly perRun?: { readonly steps?: number; readonly cost?: Usd };
}

export interface WorkflowSettingsBuilder {
  limits(limits: WorkflowLimits): WorkflowSettingsBuilder;
  build(): WorkflowSettings;
}

/** A workflow's limits, as its `settings` method returns them. */
export class WorkflowSettings {
  private constructor(readonly limits: WorkflowLimits) {}

  static builder(): WorkflowSettingsBuilder {
    const withLimits = (limits: WorkflowLimits): WorkflowSettingsBuilder => ({
      limits: (more) => withLimits({ ...limits, ...more, perRun: { ...limits.perRun, ...more.perRun } }),
      build: () => new WorkflowSettings(limits),
    });
    return withLimits({});
  }
}

export interface WorkflowDefinition {
  /** Called once, when the app starts. */
  settings(): WorkflowSettings;
}

/** The environment of an application that reads no values from one. */
export class EmptyEnvironment {}

/** What the store knows of the call that began a run. */
export interface StoredRunContext {
  readonly runId: string;
  readonly threadId: string;
  readonly tenantId: string;
  readonly owner: string | undefined;
  readonly metadata: Readonly<Record<string, string>>;
}

export interface ApplicationOptions extends MemoryOptions {
  readonly name: string;
  readonly version: string;
  /** A class of fields without values. Each `environments/<name>.environment.ts` beside this file gives them. */
  readonly environment?: AnyClass;
  readonly workflows: readonly AnyClass[];
  /** They check every agent and model router. */
  readonly guardrails?: readonly AnyClass[];
  /** The `@Budget` classes that limit what its runs spend. */
  readonly budgets?: readonly AnyClass[];
  /** Shared by every workflow, and the only place for infrastructure: a store, a `Clock`, a role's channel. */
  readonly providers?: readonly Provider[];
  /** `@PiiPolicy` classes for every workflow. */
  readonly piiPolicies?: readonly AnyClass[];
  /** The name of the `Secret` field of the environment that is the key of PII tokens. */
  readonly pseudonymKey?: string;
  /** The `@McpServer` classes that every workflow may use. */
  readonly mcp?: readonly AnyClass[];
  /** `@Injectable` classes with hooks such as `onToolEnd`. They need no place in `providers`. */
  readonly observers?: readonly AnyClass[];
  /** The `@HealthCheck` classes that `app.checkReadiness()` runs. */
  readonly healthChecks?: readonly AnyClass[];
  /** How long `app.close()` waits for the runs in flight; 25 seconds by default. */
  readonly shutdownTimeout?: Duration;
  /** A subclass with further fields, whose values callers give as `tenant`. */
  readonly tenantContext?: AnyClass<TenantContext>;
  /** A subclass with further fields, whose values callers give as `execution`. */
  readonly executionContext?: AnyClass<ExecutionContext>;
  /** Makes `ctx.executionContext` anew when a run goes on and no caller gives one. It may be a method instead. */
  readonly restoreContext?: (run: StoredRunContext) => unknown;
}

export const Application: (options: ApplicationOptions) => ComponentDecorator = () => erased;
