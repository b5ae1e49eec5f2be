import type { Duration } from "../units/units.js";
import { erased } from "./class.js";
import type { Awaitable } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";

export const HealthStatus = { Healthy: "healthy", Degraded: "degraded", Unhealthy: "unhealthy" } as const;
export type HealthStatus = (typeof HealthStatus)[keyof typeof HealthStatus];

export const HealthComponentKind = {
  Application: "application",
  RecoveryLoop: "recoveryLoop",
  Store: "store",
  Engine: "engine",
  ModelProvider: "modelProvider",
  Project: "project",
} as const;
export type HealthComponentKind = (typeof HealthComponentKind)[keyof typeof HealthComponentKind];

export class HealthCheckResult {
  declare private readonly nominal: never;

  private constructor(
    readonly status: HealthStatus,
    readonly reason?: string,
  ) {}

  static healthy(): HealthCheckResult {
    return new HealthCheckResult(HealthStatus.Healthy);
  }

  /** The app can take work, though not all of it will go well. */
  static degraded({ reason }: { readonly reason: string }): HealthCheckResult {
    return new HealthCheckResult(HealthStatus.Degraded, reason);
  }

  static unhealthy({ reason }: { readonly reason: string }): HealthCheckResult {
    return new HealthCheckResult(HealthStatus.Unhealthy, reason);
  }
}

export interface HealthCheckHandler {
  /** To throw, or to take longer than `timeout`, is to be unhealthy. */
  readonly check: () => Awaitable<HealthCheckResult>;
}

export interface HealthCheckOptions<Deps extends Dependencies = Dependencies> extends WithDeps<Deps> {
  /** It ends in `-health-check`. */
  readonly name: string;
  readonly timeout: Duration;
}

/** A part of `app.checkReadiness()`, once the application lists it in `healthChecks`. */
export const HealthCheck: <const Deps extends Dependencies = []>(
  options: HealthCheckOptions<Deps>,
) => ComponentDecorator<Deps, HealthCheckHandler> = () => erased;

export interface ComponentHealth {
  readonly name: string;
  readonly kind: HealthComponentKind;
  readonly status: HealthStatus;
  readonly reason?: string;
  readonly duration: Duration;
}

export interface HealthReport {
  /** The worst of the components'. */
  readonly status: HealthStatus;
  readonly components: readonly ComponentHealth[];
}
