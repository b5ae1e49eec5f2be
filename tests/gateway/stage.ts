import { setImmediate } from "node:timers/promises";
import {
  Agent,
  Clock,
  CostLedgerRepository,
  createApp,
  from,
  Injectable,
  Workflow,
  WorkflowFinish,
  WorkflowSettings,
  WorkflowStart,
} from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { ModelCallError, ModelFailure, ModelProvider } from "agboss/models";
import { milliseconds } from "agboss/units";
import { beforeEach, onTestFinished, vi } from "vitest";

// One agent, and two providers whose replies a test scripts. Their settings are read when an app starts.

let given: Record<string, unknown> = {};
export const setting = (name: string, otherwise?: unknown) => (given[name] ?? otherwise) as never;
export const main = { chat: vi.fn(), capabilities: vi.fn(), close: vi.fn() };
export const spare = { chat: vi.fn() };

export const time = {
  now: 0,
  timers: new Set<{ due: number; callback: () => void }>(),
  /** Fires the timers in order, and lets the runs go on after each. */
  async advance(duration = 0) {
    const end = time.now + duration;
    for (;;) {
      await setImmediate();
      const [next] = [...time.timers].filter(({ due }) => due <= end).sort((a, b) => a.due - b.due);
      if (!next) break;
      time.timers.delete(next);
      time.now = Math.max(time.now, next.due);
      next.callback();
    }
    time.now = end;
  },
};

beforeEach(() => {
  given = {};
  time.now = 0;
  time.timers.clear();
  main.chat.mockReset().mockReturnValue({ text: "Main." });
  main.capabilities.mockReset().mockImplementation((model) => ({ model }));
  main.close.mockReset();
  spare.chat.mockReset().mockReturnValue({ text: "Spare." });
});

@Injectable()
export class ManualClock extends Clock {
  now() {
    return new Date(time.now);
  }

  schedule(delay, callback) {
    const timer = { due: time.now + delay.milliseconds, callback };
    time.timers.add(timer);
    return () => void time.timers.delete(timer);
  }
}

@ModelProvider({
  name: "main-model-provider",
  serves: ["main/*"],
  apiKey: setting("apiKey"),
  baseUrl: setting("baseUrl"),
  baseUrlField: setting("baseUrlField"),
  timeout: setting("timeout"),
  cost: setting("cost"),
  reasoning: setting("providerReasoning"),
  promptCaching: setting("promptCaching"),
  retryPolicy: setting("retryPolicy"),
  rateLimitPolicy: setting("rateLimitPolicy"),
  circuitBreakerPolicy: setting("circuitBreakerPolicy"),
})
export class MainProvider {
  chat = main.chat;
  capabilities = main.capabilities;
  close = main.close;
}

@ModelProvider({
  name: "spare-model-provider",
  serves: [/^spare\//, "main/shared"],
  cost: setting("spareCost"),
  circuitBreakerPolicy: setting("spareBreaker"),
})
export class SpareProvider {
  chat = spare.chat;
}

@WorkflowStart({ name: "ask", input: WorkflowStartTextDto })
export class Ask {}

@WorkflowFinish({ name: "done", output: WorkflowFinishTextDto })
export class Done {}

@Agent({
  name: "writer",
  description: "Writes",
  prompt: "Write.",
  model: setting("model", "main/one"),
  price: setting("price"),
  temperature: setting("temperature"),
  reasoning: setting("reasoning"),
  cache: setting("cache"),
})
export class Writer {}

export const limits = () =>
  WorkflowSettings.builder()
    .limits({ perRun: { cost: setting("limit") } })
    .build();

@Workflow({
  name: "writing",
  version: "1",
  flow: [from(Ask).next(Writer), from(Writer).next(Done)],
  defaults: { models: setting("defaults") },
})
export class Writing {
  settings() {
    return limits();
  }
}

export let ledger: CostLedgerRepository;

@Injectable({ deps: [CostLedgerRepository] })
export class LedgerReader {
  constructor(repository: CostLedgerRepository) {
    ledger = repository;
  }
}

/** An app with these settings. `ask` resolves to the result or to the error. */
export async function open(settings = {}) {
  given = settings;
  const { root = Writing, providers = [MainProvider, SpareProvider], processEnv = {} } = settings;
  const app = await createApp(root, { providers: [ManualClock, LedgerReader, ...providers], processEnv });
  onTestFinished(() => app.close({ timeout: milliseconds(0) }).catch(() => undefined));
  const ask = (text = "Hello", options = {}) => app.execute(Ask, { text }, options).catch((error) => error);
  return { app, ask };
}

export const failing =
  (options = {}, code = "model.server-error") =>
  () =>
    Promise.reject(
      new ModelCallError(code, "It is down.", { failure: ModelFailure.ServerError, ...options }),
    );

export const never = () => new Promise(() => undefined);
