import type { AnyClass } from "../authoring/class.js";
import type { Dependency } from "../authoring/injection.js";
import { JudgeModel } from "../authoring/judges.js";
import { ROUTER_FACTORY } from "../authoring/router-engine.js";
import { ExecutionContext } from "../context/execution-context.js";
import { ApplicationContext, TenantContext } from "../context/levels.js";
import type { LiveContext } from "../context/live-context.js";
import { NO_ENVIRONMENT } from "../environment/choose.js";
import { AgbossError } from "../errors/agboss-error.js";
import { featureOf, type Features } from "../link/features.js";
import type { LinkedOf } from "../link/link.js";
import { randomId } from "../random-id.js";
import {
  BaseCheckpointSaver,
  CostLedgerRepository,
  ExecutionRecordRepository,
  PausedExecutionRepository,
} from "../store/contracts.js";
import type { Repositories } from "../store/store.js";
import { Clock, IdGenerator, SystemClock, UuidGenerator } from "./infrastructure.js";
import { implementsContract } from "./registry.js";

export const JOURNAL_CONTRACTS: readonly AnyClass[] = [
  BaseCheckpointSaver,
  ExecutionRecordRepository,
  PausedExecutionRepository,
];

/** The contracts that have a default, and that an application may implement. */
export const INFRASTRUCTURE: readonly AnyClass[] = [
  Clock,
  IdGenerator,
  ...JOURNAL_CONTRACTS,
  CostLedgerRepository,
];

export function isContext(dep: unknown): boolean {
  return (
    typeof dep === "function" &&
    [ExecutionContext, TenantContext, ApplicationContext].some((base) =>
      implementsContract(dep as AnyClass, base),
    )
  );
}

export function isRouterFactory(dep: Dependency): dep is Exclude<Dependency, AnyClass> {
  return dep === ROUTER_FACTORY;
}

export function isJudgeModel(dep: Dependency): boolean {
  return dep === JudgeModel;
}

/** The application's subclasses of the contexts. */
export interface DeclaredContexts {
  readonly tenant?: LinkedOf<"dto"> | undefined;
  readonly execution?: LinkedOf<"dto"> | undefined;
}

/** What the container gives for a dependency that nothing is listed for. */
export class BuiltIns {
  /** Made only if some class depends on a live context, so that other apps do not pay for `AsyncLocalStorage`. */
  live: LiveContext | undefined;
  /** Whether some class depends on `ROUTER_FACTORY`. */
  hasRouterFactory = false;
  readonly application: ApplicationContext;
  private readonly defaults: ReadonlyMap<Dependency, unknown>;

  constructor(
    { name, version }: { readonly name: string; readonly version: string },
    store: Repositories,
    readonly contexts: DeclaredContexts = {},
    environment = NO_ENVIRONMENT,
    readonly features: Features = {},
  ) {
    const { pid, platform } = process;
    const hostname = process.getBuiltinModule("node:os").hostname();
    this.application = Object.freeze({
      name,
      version,
      instanceId: randomId(),
      startedAt: new Date(),
      environmentName: environment.name,
      environment: environment.values,
      host: Object.freeze({ hostname, pid, platform, runtimeVersion: process.version }),
    });
    this.defaults = new Map<AnyClass, unknown>([
      [Clock, new SystemClock()],
      [IdGenerator, new UuidGenerator()],
      [BaseCheckpointSaver, store.checkpoints],
      [ExecutionRecordRepository, store.executions],
      [PausedExecutionRepository, store.pauses],
      [CostLedgerRepository, store.ledger],
      [ApplicationContext, this.application],
    ]);
  }

  valueOf(contract: Dependency): unknown {
    if (this.defaults.has(contract)) return this.defaults.get(contract);
    if (isRouterFactory(contract)) {
      const { frame } = this.liveContext();
      const { askWithin, routerFactory } = featureOf(this, "context");
      this.hasRouterFactory = true;
      return routerFactory((asked) => askWithin(frame(), asked));
    }
    const { tenant, execution } = this.contexts;
    if (implementsContract(execution?.type ?? ExecutionContext, contract)) {
      return this.liveContext().execution;
    }
    if (implementsContract(tenant?.type ?? TenantContext, contract)) return this.liveContext().tenant;
    if (isContext(contract)) {
      throw new AgbossError(
        "context.not-declared",
        `${contract.name} is injected, but is not the \`tenantContext\` or \`executionContext\` of this app's @Application.`,
      );
    }
    const { billStep, LiveJudgeModel, LiveSpendRecorder } = featureOf(this, "context");
    const { frame, running } = this.liveContext();
    return isJudgeModel(contract) ? new LiveJudgeModel(frame) : new LiveSpendRecorder(running, billStep);
  }

  private liveContext(): LiveContext {
    const { tenant, execution } = this.contexts;
    const fieldsOf = (declared?: LinkedOf<"dto">): string[] =>
      declared?.part.fields.map(({ name }) => name) ?? [];
    const { LiveContext } = featureOf(this, "context");
    return (this.live ??= new LiveContext({ tenant: fieldsOf(tenant), execution: fieldsOf(execution) }));
  }
}
