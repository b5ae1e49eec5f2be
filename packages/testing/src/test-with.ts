import type { AnyClass, App } from "@agboss/runtime";
import type { TestAPI } from "vitest";
import { appOpener, type TestWithOptions } from "./app-opener.js";
import { ManualClock, type TestClock } from "./clock.js";
import type { McpMock } from "./mcp/scripted-servers.js";
import type { AnyMcpServer } from "./mcp/tool-script.js";
import type { MockOf } from "./mock-of.js";
import type { LlmMock } from "./model/script.js";
import type { ModelCaller } from "./model/scripted-model.js";
import { replayOn, type ReplayOptions, type ReplayResult } from "./replay/replay-from.js";
import type { TestApp } from "./test-app.js";
import { vitest } from "./vitest.js";

export interface WorkflowFixtures {
  /** A new app for each test, closed after it. */
  readonly app: App;
  /** The script of any component that calls a model, or of `ROUTER_FACTORY`. */
  readonly mockLlm: (caller: ModelCaller) => LlmMock;
  /** The app's instance of a service, a contract, a tool or an action, with spies for methods. */
  readonly mockOf: <Instance>(type: AnyClass<Instance>) => MockOf<Instance>;
  /** The scripts of an MCP server's tools. */
  readonly mcpOf: <Server extends AnyMcpServer>(server: AnyClass<Server>) => McpMock<Server>;
  readonly clock: TestClock;
  /**
   * Stops the app without draining, and starts one with new instances on the same store, scripts and clock; from
   * other code, if a root is given. `app` and `mockOf` follow it.
   */
  readonly restart: (root?: AnyClass) => Promise<App>;
  /** Runs today's code against a recording, with this test's overrides and mocks. It rejects at the first difference. */
  readonly replayFrom: (file: string | URL, options?: ReplayOptions) => Promise<ReplayResult>;
}

/** The fixtures as they see each other. */
interface OwnFixtures extends WorkflowFixtures {
  readonly app: TestApp;
  readonly clock: ManualClock;
}

/** Vitest's `test`, with an app made from this `@Workflow` or `@Application`. Models, MCP servers and time are not real. */
export function testWith(root: AnyClass, options: TestWithOptions = {}): TestAPI<WorkflowFixtures> {
  const open = appOpener(root, options, "testWith");
  const test = vitest.test.extend<OwnFixtures>({
    // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
    clock: ({}, use) => use(new ManualClock()),
    app: async ({ clock }, use) => {
      const app = await open(clock);
      await use(app);
      await app.end();
    },
    mockLlm: ({ app }, use) => use(app.mockLlm),
    mockOf: ({ app }, use) => use(app.startSpying()),
    mcpOf: ({ app }, use) => use(app.mcpOf),
    restart: ({ app }, use) => use(app.restart),
    replayFrom: ({ app, clock }, use) => use((file, given) => replayOn(app, clock, file, given)),
  });
  return test as unknown as TestAPI<WorkflowFixtures>;
}
