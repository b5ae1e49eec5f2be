import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { provideTemporal } from "agboss/temporal";
import { type TestClock, testWith as testWithKit } from "agboss/testing";
import { seconds } from "agboss/units";
import { inject } from "vitest";

// What lets one test run on either engine. The vitest project says which.

export const address = inject("engineAddress");
export const isOnTemporal = address !== undefined;

/** The providers that put apps on the project's engine. Those that are given the same ones share a task queue. */
export const newEngine = () => (address ? [provideTemporal({ address, taskQueue: randomUUID() })] : []);

/** The tests of a file run one at a time. */
const current: { clock?: TestClock; engine?: unknown[]; context?: unknown } = {};

/** The kit's `testWith`, on the project's engine. */
export function testWith(root, options = {}) {
  const engine = () => (current.engine = newEngine())[0];
  return testWithKit(root, { ...options, ...(isOnTemporal && { engine }) }).extend({
    onEngine: [
      async ({ clock }, use) => {
        current.clock = clock;
        await use(undefined);
        current.clock = current.engine = current.context = undefined;
      },
      { auto: true },
    ],
  });
}

/** The providers that put another app on the engine of this test's. */
export const sameEngine = () => current.engine ?? [];

/** Lets the runs go as far as they can. On Temporal, the kit asks the server, the store and its worker. */
export const settled = () => (isOnTemporal && current.clock?.advance(seconds(0))) || setImmediate();

/**
 * The option that gives a call's handlers a context. A worker would get one from an application's `restoreContext`,
 * and these tests' roots are workflows, so on Temporal the latest one given waits here for `contextOf`.
 */
export function giving(executionContext: unknown) {
  if (!isOnTemporal) return { executionContext };
  current.context = executionContext;
  return {};
}

export const contextOf = (ctx: { executionContext?: unknown }) =>
  isOnTemporal ? current.context : ctx.executionContext;

/** A test's options, for one that is about the embedded engine alone. */
export const embeddedOnly = (reason: string) => ({
  skip: isOnTemporal,
  meta: { embeddedOnly: reason },
});

/** Lets time pass with no one noticing. On Temporal, `clock.advance` would have a paused run go on by itself. */
export async function passUnseen(clock: TestClock, { milliseconds }: { milliseconds: number }) {
  await settled();
  clock.set(new Date(clock.now().getTime() + milliseconds));
}

/** Cancels the thread "t", and lets its run hear of that: on Temporal, `cancel` only stores the request. */
export async function cancel(app) {
  await app.cancel("t");
  await settled();
}

/** How the run on the thread "t" comes to rest after a restart. On Temporal, it goes on without `recover`. */
export async function recovered(app) {
  if (!isOnTemporal) return app.recover();
  for await (const event of app.watch("t", { after: "now" }))
    if (event.type === "result") return [event.result];
}
