import type { Tenant } from "@agboss/runtime";

/** Who is calling. It comes from authentication, and never from a request's body. */
export interface Principal {
  /** The owner of the threads that they begin. They see no others. */
  readonly owner: string;
  /** `"default"` unless set. */
  readonly tenant?: Tenant | undefined;
  /** The names of the channel roles that they may answer for, on other owners' runs. */
  readonly roles?: readonly string[] | undefined;
  /** The `ContextValues` of the application's `executionContext` class, for the runs that they begin. */
  readonly execution?: object | undefined;
  /** Handlers read it as `ctx.executionContext`. It is never stored. */
  readonly executionContext?: unknown;
}

/** Without authentication there is one caller, who has no name and sees only what has no owner. */
export type Client = Principal | undefined;
