import type { Assembly } from "../app/assembly.js";
import {
  type ComponentHealth,
  type HealthCheckHandler,
  HealthCheckResult,
  HealthComponentKind,
  type HealthReport,
  HealthStatus,
} from "../authoring/health.js";
import { ModelGateway } from "../models/gateway/gateway.js";
import type { Recovery } from "../runs/recovery.js";
import type { Runner } from "../runs/runner.js";
import { type Duration, seconds } from "../units/units.js";
import { probe } from "./probe.js";

const STORE_TIMEOUT = seconds(2);
const MAX_SWEEP_GAP = seconds(90);
/** No run has this id, so the read is one miss in an index. */
const PROBE_ID = "agboss-health-probe";
const WORST_FIRST = [HealthStatus.Unhealthy, HealthStatus.Degraded];

/** What this process knows of itself, without any I/O. */
export function liveness(app: Assembly, { sweptAt }: Recovery, isClosing: boolean): HealthReport {
  const verdict = (isSound: boolean, reason: string): HealthCheckResult =>
    isSound ? HealthCheckResult.healthy() : HealthCheckResult.unhealthy({ reason });
  const { name } = app.links.root.part;
  const components = [
    entry(name, HealthComponentKind.Application, verdict(!isClosing, "The app is closing.")),
  ];
  if (sweptAt !== undefined && !isClosing) {
    const gap = app.now() - sweptAt;
    const reason = `The last search for runs to recover ended ${Math.round(gap / 1000)} s ago.`;
    components.push(
      entry("recovery", HealthComponentKind.RecoveryLoop, verdict(gap < MAX_SWEEP_GAP.milliseconds, reason)),
    );
  }
  return reportOf(components);
}

/** Adds what the app depends on. One that is closing is not probed: its connections may be gone. */
export async function readiness(
  { app, dispatcher }: Runner,
  recovery: Recovery,
  isClosing: () => boolean,
): Promise<HealthReport> {
  const probed = isClosing()
    ? []
    : await Promise.all([storeHealth(app), ...engineHealth(app, dispatcher), ...projectHealth(app)]);
  const { components } = liveness(app, recovery, isClosing());
  return reportOf([...components, ...(isClosing() ? [] : providerHealth(app)), ...probed]);
}

function storeHealth(app: Assembly): Promise<ComponentHealth> {
  return timed(app, "store", HealthComponentKind.Store, STORE_TIMEOUT, async () => {
    await app.store.executions.find(PROBE_ID);
    return HealthCheckResult.healthy();
  });
}

function engineHealth(app: Assembly, dispatcher: Runner["dispatcher"]): Promise<ComponentHealth>[] {
  if (!dispatcher) return [];
  const check = (): Promise<HealthCheckResult> => dispatcher.ping().then(() => HealthCheckResult.healthy());
  return [timed(app, "engine", HealthComponentKind.Engine, STORE_TIMEOUT, check)];
}

function providerHealth({ model }: Assembly): ComponentHealth[] {
  return (model instanceof ModelGateway ? model.circuits() : []).map(({ provider, open }) =>
    entry(
      provider,
      HealthComponentKind.ModelProvider,
      open.length === 0
        ? HealthCheckResult.healthy()
        : HealthCheckResult.degraded({ reason: `The circuit is open for ${open.join(", ")}.` }),
    ),
  );
}

function projectHealth(app: Assembly): Promise<ComponentHealth>[] {
  const { part: root } = app.links.root;
  return (root.kind === "application" ? (root.healthChecks ?? []) : []).map((id) => {
    const { type, part, options } = app.links.ofKind(id, "service");
    const name = part.healthCheck?.name ?? part.className;
    return timed(app, name, HealthComponentKind.Project, options.timeout as Duration, () =>
      (app.container.get(type) as HealthCheckHandler).check(),
    );
  });
}

async function timed(
  app: Assembly,
  name: string,
  kind: HealthComponentKind,
  timeout: Duration,
  check: () => unknown,
): Promise<ComponentHealth> {
  const began = app.now();
  const result = await probe(app.clock, timeout, check);
  return entry(name, kind, result, app.now() - began);
}

function entry(
  name: string,
  kind: HealthComponentKind,
  { status, reason }: HealthCheckResult,
  milliseconds = 0,
): ComponentHealth {
  // A check may well pass on a driver's message, with the login in its address.
  const shown = typeof reason === "string" && { reason: reason.replace(/(?<=:\/\/)[^\s/]*@/g, "***@") };
  return { name, kind, status, ...shown, duration: { milliseconds } };
}

function reportOf(components: readonly ComponentHealth[]): HealthReport {
  const worst = WORST_FIRST.find((one) => components.some(({ status }) => status === one));
  return { status: worst ?? HealthStatus.Healthy, components };
}
