import {
  type AnyClass,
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
import type { ManualClock } from "./clock.js";
import { ScriptedServers } from "./mcp/scripted-servers.js";
import { misuse } from "./misuse.js";
import { ScriptedModel } from "./model/scripted-model.js";
import { overridesIn, type TestOptions } from "./overrides.js";
import { SoleWorker } from "./sole-worker.js";
import { TestApp } from "./test-app.js";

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

/** Checks the options of `subject`, and gives what starts one test's app. */
export function appOpener(
  root: AnyClass,
  options: TestWithOptions,
  subject: string,
): (clock: ManualClock) => Promise<TestApp> {
  const overrides = overridesIn(options, subject, [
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
    misuse(`\`store\` of ${subject} must be a function that returns provideSqlite(…) or its kin.`);
  if (typeof store !== "function") throw notAStore();
  if (typeof engine !== "function") {
    throw misuse(`\`engine\` of ${subject} must be a function that returns provideTemporal(…).`);
  }

  return async (clock) => {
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
    return new TestApp(root, await start(root), { model, clock, start, mcpOf });
  };
}

function memoryStore(): StoreProvider {
  const store = new MemoryStore();
  return new StoreProvider(() => store);
}

function embeddedEngine(): Provider {
  return provide(DISPATCHER, () => Promise.resolve(undefined));
}
