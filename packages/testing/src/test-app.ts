import { setTimeout } from "node:timers/promises";
import { type AnyClass, type App, type Container, type EmbeddedApp, INSIDE } from "@agboss/runtime";
import type { ManualClock } from "./clock.js";
import type { ScriptedServers } from "./mcp/scripted-servers.js";
import { misuse } from "./misuse.js";
import { type MockOf, spyOnContainer } from "./mock-of.js";
import type { LlmMock } from "./model/script.js";
import type { ModelCaller, ScriptedModel } from "./model/scripted-model.js";

/** What outlasts a restart. */
export interface Surroundings {
  readonly model: ScriptedModel;
  readonly clock: ManualClock;
  readonly mcpOf: ScriptedServers["mcpOf"];
  readonly start: (root: AnyClass) => Promise<EmbeddedApp>;
}

type Spy = <Instance>(type: AnyClass<Instance>) => MockOf<Instance>;

/** The real app, on a scripted model and a manual clock, for the length of one test. It follows each restart. */
export class TestApp implements App {
  private readonly inFlight = new Set<Promise<unknown>>();
  private isClosedByTest = false;
  private spy: Spy | undefined;

  constructor(
    private root: AnyClass,
    private app: EmbeddedApp,
    private readonly surroundings: Surroundings,
  ) {}

  get [INSIDE](): EmbeddedApp {
    return this.app;
  }

  get workflows(): App["workflows"] {
    return this.app.workflows;
  }

  get threads(): App["threads"] {
    return this.app.threads;
  }

  get pauses(): App["pauses"] {
    return this.app.pauses;
  }

  get runs(): App["runs"] {
    return this.app.runs;
  }

  get knowledge(): App["knowledge"] {
    return this.app.knowledge;
  }

  readonly execute: App["execute"] = (...args) => this.track(this.app.execute(...args));
  readonly stream: App["stream"] = (...args) => this.app.stream(...args);
  readonly watch: App["watch"] = (...args) => this.app.watch(...args);
  readonly resume: App["resume"] = (...args) => this.track(this.app.resume(...args));
  readonly cancel: App["cancel"] = (...args) => this.track(this.app.cancel(...args));
  readonly retry: App["retry"] = (...args) => this.track(this.app.retry(...args));
  readonly recover: App["recover"] = () => this.track(this.app.recover());
  readonly checkLiveness: App["checkLiveness"] = () => this.app.checkLiveness();
  readonly checkReadiness: App["checkReadiness"] = () => this.app.checkReadiness();

  readonly close: App["close"] = (options) => {
    this.isClosedByTest = true;
    return this.app.close(options);
  };

  readonly mockLlm = (caller: ModelCaller): LlmMock => {
    const script = this.surroundings.model.scriptOf(caller);
    if (typeof caller !== "function" || this.app.assembly.links.of(caller)) return script;
    throw misuse(`${caller.name} is in none of this app's workflows.`);
  };

  readonly mcpOf: Surroundings["mcpOf"] = (server) => this.surroundings.mcpOf(server);

  readonly restart = async (root: AnyClass = this.root): Promise<App> => {
    await this.stop();
    this.app = await this.surroundings.start(root);
    this.root = root;
    this.isClosedByTest = false;
    this.spy &&= spyOnContainer(this.container);
    return this;
  };

  /** Spies on the instances of this app, and of those that follow it. */
  startSpying(): Spy {
    this.spy = spyOnContainer(this.container);
    return (type) => (this.spy as Spy)(type);
  }

  /** Closes the app, and throws the script's first mistake in preference to a hook's failure. */
  async end(): Promise<void> {
    const stopping = this.stop();
    await Promise.allSettled([stopping]);
    const [mistake] = this.surroundings.model.mistakes;
    if (mistake) throw mistake;
    await stopping;
  }

  private get container(): Container {
    return this.app.assembly.container;
  }

  /** Halts the runs in flight, whose callers need not be listening, and closes the app. */
  private async stop(): Promise<void> {
    for (const run of this.inFlight) run.catch(() => undefined);
    const closing = this.app.close({ timeout: { milliseconds: 0 } });
    const closed = Promise.allSettled([closing]);
    // A lifecycle hook may be waiting for the clock. Otherwise time stands still, however long the store takes.
    while (!(await Promise.race([closed, setTimeout(1, false)]))) {
      if (this.container.isInHook) this.surroundings.clock.fireNext();
    }
    if (!this.isClosedByTest) await closing;
  }

  private track<Result>(call: Promise<Result>): Promise<Result> {
    const tracked = call.finally(() => this.inFlight.delete(tracked));
    this.inFlight.add(tracked);
    return tracked;
  }
}
