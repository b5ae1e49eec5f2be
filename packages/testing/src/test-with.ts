import type { AnyClass, App } from "@agboss/runtime";
import type { TestAPI } from "vitest";
import { ManualClock, type TestClock } from "./clock.js";
import { type MockOf, spyOnContainer } from "./mock-of.js";
import type { LlmMock } from "./model/script.js";
import { overridesIn, type TestOptions } from "./overrides.js";
import { TestApp } from "./test-app.js";
import { vitest } from "./vitest.js";

export interface WorkflowFixtures {
  /** A new app for each test, closed after it. */
  readonly app: App;
  /** The script of an agent, or of a router or an arbiter that a model decides. */
  readonly mockLlm: (caller: AnyClass) => LlmMock;
  /** The app's instance of a service, a contract, a tool or an action, with spies for methods. */
  readonly mockOf: <Instance>(type: AnyClass<Instance>) => MockOf<Instance>;
  readonly clock: TestClock;
}

/** The fixtures as they see each other. */
interface OwnFixtures extends WorkflowFixtures {
  readonly app: TestApp;
  readonly clock: ManualClock;
}

/** Vitest's `test`, with an app made from this `@Workflow` or `@Application`. Only the models and time are not real. */
export function testWith(root: AnyClass, options: TestOptions = {}): TestAPI<WorkflowFixtures> {
  const overrides = overridesIn(options, "testWith");
  const test = vitest.test.extend<OwnFixtures>({
    // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
    clock: ({}, use) => use(new ManualClock()),
    app: async ({ clock }, use) => {
      const app = await TestApp.start(root, overrides, clock);
      await use(app);
      await app.end();
    },
    mockLlm: ({ app }, use) => use(app.mockLlm),
    mockOf: ({ app }, use) => use(spyOnContainer(app.app.assembly.container)),
  });
  return test as unknown as TestAPI<WorkflowFixtures>;
}
