import { join } from "node:path";
import {
  Application,
  createApp,
  HealthCheck,
  HealthCheckResult,
  InjectionToken,
  provide,
  RetryPolicy,
} from "agboss";
import { ModelCallError, ModelFailure, ModelProvider } from "agboss/models";
import { provideSqlite } from "agboss/sqlite";
import { testWith } from "agboss/testing";
import { seconds } from "agboss/units";
import { beforeEach, expect, vi } from "vitest";
import { CountStart, failureOf, never, settled, TextStart } from "../runtime/components.js";
import { tempProject } from "../support/project.js";
import { Counting, Desk } from "./desk.js";

const answer = vi.fn();
beforeEach(() => void answer.mockImplementation(() => HealthCheckResult.healthy()));

export const ANSWER = new InjectionToken<() => HealthCheckResult>("ANSWER");

@HealthCheck({ name: "db-health-check", timeout: seconds(5), deps: [ANSWER] })
export class DbHealthCheck {
  constructor(readonly check: () => HealthCheckResult) {}
}

@Application({
  name: "shop",
  version: "1",
  workflows: [Counting],
  providers: [provide(ANSWER, answer)],
  healthChecks: [DbHealthCheck],
  shutdownTimeout: seconds(3),
})
export class Shop {}

const test = testWith(Shop);
const summary = ({ status, components }) => [
  status,
  ...components.map((one) => `${one.kind} ${one.name} ${one.status}`),
];

test("liveness probes nothing, readiness everything, and a closed app is neither", async ({ app }) => {
  answer.mockClear();
  expect(summary(await app.checkLiveness())).toEqual(["healthy", "application shop healthy"]);
  expect(answer).not.toHaveBeenCalled();
  expect(summary(await app.checkReadiness())).toEqual([
    "healthy",
    "application shop healthy",
    "store store healthy",
    "project db-health-check healthy",
  ]);
  await app.close();
  for (const report of [await app.checkLiveness(), await app.checkReadiness()]) {
    expect(summary(report)).toEqual(["unhealthy", "application shop unhealthy"]);
  }
});

test("a check's answer is reported, and no secret with it", async ({ app, clock }) => {
  const cases = [
    [
      () => HealthCheckResult.degraded({ reason: "db://ada:p@ss@host is slow" }),
      "degraded",
      "db://***@host is slow",
    ],
    [
      () => Promise.reject(Object.assign(new TypeError("key sk-1"), { code: "EDOWN" })),
      "unhealthy",
      "It threw TypeError (EDOWN).",
    ],
    [() => Promise.reject("sk-1"), "unhealthy", "It threw a value that is not an Error."],
    [() => true, "unhealthy", expect.stringContaining("must return")],
    [never, "unhealthy", "No answer within 5 s."],
  ] as const;
  for (const [check, status, reason] of cases) {
    answer.mockImplementation(check);
    const checking = app.checkReadiness();
    await settled();
    await clock.advance(seconds(5));
    const report = await checking;
    expect([report.status, report.components.at(-1)]).toMatchObject([status, { status, reason }]);
  }
});

test("close waits for shutdownTimeout", async ({ app, clock }) => {
  const run = failureOf(app.execute(CountStart, { count: 1 }, { executionContext: never }));
  const closed = vi.fn();
  const closing = app.close().then(closed);
  await clock.advance(seconds(2));
  expect(closed).not.toHaveBeenCalled();
  await clock.advance(seconds(1));
  await closing;
  expect((await run).code).toBe("app.stopping");
});

const stuck = { now: false };
function stickyStore() {
  const provider = provideSqlite({ path: join(tempProject({}).directory, "runs.db") });
  const open = provider.open.bind(provider);
  return Object.assign(provider, {
    async open() {
      const store = await open();
      for (const method of ["find", "listDue"] as const) {
        const real = store.executions[method].bind(store.executions);
        store.executions[method] = (query) => (stuck.now ? never() : real(query));
      }
      return store;
    },
  });
}

testWith(Shop, { store: stickyStore, recover: true })(
  "a store that hangs fails readiness, and later liveness",
  async ({ app, clock }) => {
    await clock.advance(seconds(100));
    expect(summary(await app.checkLiveness())).toEqual([
      "healthy",
      "application shop healthy",
      "recoveryLoop recovery healthy",
    ]);
    stuck.now = true;
    const checking = app.checkReadiness();
    await clock.advance(seconds(2));
    expect(summary(await checking)).toContain("store store unhealthy");
    expect((await app.checkLiveness()).status).toBe("healthy");
    await clock.advance(seconds(90));
    expect(summary(await app.checkLiveness())).toContain("recoveryLoop recovery unhealthy");
  },
);

/** A scripted model that is always down. */
@ModelProvider({
  name: "down-model-provider",
  serves: ["m"],
  retryPolicy: RetryPolicy.none(),
  circuitBreakerPolicy: { failureThreshold: 1, window: seconds(60), openFor: seconds(60) },
})
export class DownProvider {
  chat(): never {
    throw new ModelCallError("model.server-error", "down", { failure: ModelFailure.ServerError });
  }
}

test("an open circuit is degraded", async () => {
  const app = await createApp(Desk, { providers: [DownProvider], processEnv: {} });
  expect(summary(await app.checkReadiness())).toContain("modelProvider down-model-provider healthy");
  await failureOf(app.execute(TextStart, { text: "Hello" }));
  expect(await app.checkReadiness()).toMatchObject({
    status: "degraded",
    components: [{}, { reason: "The circuit is open for m." }, {}],
  });
  await app.close();
});
