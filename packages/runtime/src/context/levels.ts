import type { ExecutionContext } from "./execution-context.js";

/** This instance of the application; take it with `deps: [ApplicationContext]`. It can be read at any time. */
export abstract class ApplicationContext<Environment = object> {
  declare readonly name: string;
  declare readonly version: string;
  /** New for each `createApp`. */
  declare readonly instanceId: string;
  declare readonly startedAt: Date;
  declare readonly environmentName: string;
  declare readonly environment: Readonly<Environment>;
  declare readonly host: {
    readonly hostname: string;
    readonly pid: number;
    readonly platform: string;
    readonly runtimeVersion: string;
  };
}

/** The tenant of the run that is reading it; take it with `deps: [TenantContext]`. It is live, as `ExecutionContext` is. */
export abstract class TenantContext {
  /** `"default"` unless the caller names one. */
  declare readonly tenantId: string;
  /** 1 unless the caller gives one. */
  declare readonly weight: number;
  declare readonly application: ApplicationContext;
}

/** What a caller gives for a subclass of `TenantContext` or `ExecutionContext`. */
export type ContextValues<Context> = Context extends TenantContext
  ? Partial<Pick<Context, "tenantId" | "weight">> & Omit<Context, keyof TenantContext>
  : Omit<Context, keyof ExecutionContext>;
