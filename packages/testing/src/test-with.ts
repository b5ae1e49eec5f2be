import {
  type AnyClass,
  type App,
  type AppOptions,
  Clock,
  DISPATCHER,
  type EmbeddedApp,
  MemoryStore,
  provide,
  type Provider,
  Replacement,
  startApp,
  StoreProvider,
} from "@agboss/runtime";
import type { TestAPI } from "vitest";
import { ManualClock, type TestClock } from "./clock.js";
import { type McpMock, ScriptedServers } from "./mcp/scripted-servers.js";
import type { AnyMcpServer } from "./mcp/tool-script.js";
import { misuse } from "./misuse.js";
import type { MockOf } from "./mock-of.js";
import type { LlmMock } from "./model/script.js";
import { type ModelCaller, ScriptedModel } from "./model/scripted-model.js";
import { overridesIn, type TestOptions } from "./overrides.js";
import { SoleWorker } from "./sole-worker.js";
import { TestApp } from "./test-app.js";
import { vitest } from "./vitest.js";

export interface TestWithOptions
  extends TestOptions, Pick<AppOptions, "recover" | "undoWait" | "env" | "profile" | "processEnv"> {
  /** Called once for each test. Without it, each test has a memory store, whatever the application lists. */
  readonly store?: () => StoreProvider;
  /**
   * Called once for each test, to give provideTemporal(…) with a task queue of its own. The app is its own worker.
   * Without it, each test has the embedded engine, whatever the application lists.
   */
  readonly engine?: () => Provider;
}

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
}

/** The fixtures as they see each other. */
interface OwnFixtures extends WorkflowFixtures {
  readonly app: TestApp;
  readonly clock: ManualClock;
}

/** Vitest's `test`, with an app made from this `@Workflow` or `@Application`. Models, MCP servers and time are not real. */
export function testWith(root: AnyClass, options: TestWithOptions = {}): TestAPI<WorkflowFixtures> {
  const overrides = overridesIn(options, "testWith", [
    "store",
    "engine",
    "recover",
    "undoWait",
    "env",
    "profile",
    "processEnv",
  ]);
  const { store = memoryStore, engine = embeddedEngine } = options;
  const notAStore = (): Error =>
    misuse("`store` of testWith must be a function that returns provideSqlite(…) or its kin.");
  if (typeof store !== "function") throw notAStore();
  if (typeof engine !== "function")
    throw misuse("`engine` of testWith must be a function that returns provideTemporal(…).");

  const test = vitest.test.extend<OwnFixtures>({
    // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
    clock: ({}, use) => use(new ManualClock()),
    app: async ({ clock }, use) => {
      const model = new ScriptedModel();
      const provider: unknown = store();
      if (!(provider instanceof StoreProvider)) throw notAStore();
      const {
        providers: fakes,
        standInFor,
        mcpOf,
      } = new ScriptedServers(overrides, options.realMcp, model.mistakes);
      const providers = [provider, engine(), new Replacement(Clock, clock), ...fakes];
      const worker = new SoleWorker();
      const start = async (code: AnyClass): Promise<EmbeddedApp> => {
        const app = await startApp(code, providers, () => model, {
          ...options,
          standInFor,
          preferredEnv: "test",
        });
        const { runner } = app;
        if (runner.dispatcher) await (clock.engine = worker).serve(runner, runner.dispatcher);
        return app;
      };
      const app = new TestApp(root, await start(root), { model, clock, start, mcpOf });
      await use(app);
      await app.end();
    },
    mockLlm: ({ app }, use) => use(app.mockLlm),
    mockOf: ({ app }, use) => use(app.startSpying()),
    mcpOf: ({ app }, use) => use(app.mcpOf),
    restart: ({ app }, use) => use(app.restart),
  });
  return test as unknown as TestAPI<WorkflowFixtures>;
}

function memoryStore(): StoreProvider {
  const store = new MemoryStore();
  return new StoreProvider(() => store);
}

function embeddedEngine(): Provider {
  return provide(DISPATCHER, () => Promise.resolve(undefined));
}
