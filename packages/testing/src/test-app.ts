import { setTimeout } from "node:timers/promises";
import { type AnyClass, type App, Clock, type EmbeddedApp, Replacement, startApp } from "@agboss/runtime";
import type { ManualClock } from "./clock.js";
import { misuse } from "./misuse.js";
import type { LlmMock } from "./model/script.js";
import { ScriptedModel } from "./model/scripted-model.js";

/** The real app, on a scripted model and a manual clock, for the length of one test. */
export class TestApp implements App {
  readonly workflows: App["workflows"];
  readonly threads: App["threads"];
  readonly pauses: App["pauses"];
  readonly runs: App["runs"];
  private readonly inFlight = new Set<Promise<unknown>>();
  private isClosedByTest = false;

  private constructor(
    readonly app: EmbeddedApp,
    private readonly model: ScriptedModel,
    private readonly clock: ManualClock,
  ) {
    this.workflows = app.workflows;
    this.threads = app.threads;
    this.pauses = app.pauses;
    this.runs = app.runs;
  }

  static async start(root: AnyClass, overrides: readonly unknown[], clock: ManualClock): Promise<TestApp> {
    const model = new ScriptedModel();
    const app = await startApp(root, [new Replacement(Clock, clock), ...overrides], model);
    return new TestApp(app, model, clock);
  }

  readonly execute: App["execute"] = (...args) => this.track(this.app.execute(...args));
  readonly resume: App["resume"] = (...args) => this.track(this.app.resume(...args));
  readonly cancel: App["cancel"] = (...args) => this.track(this.app.cancel(...args));
  readonly retry: App["retry"] = (...args) => this.track(this.app.retry(...args));
  readonly recover: App["recover"] = () => this.track(this.app.recover());

  readonly close: App["close"] = (options) => {
    this.isClosedByTest = true;
    return this.app.close(options);
  };

  readonly mockLlm = (caller: AnyClass): LlmMock => {
    const script = this.model.scriptOf(caller);
    if (this.app.assembly.links.of(caller)) return script;
    throw misuse(`${caller.name} is in none of this app's workflows.`);
  };

  /** Stops the runs that the test left behind, closes the app, and throws the script's first mistake. */
  async end(): Promise<void> {
    for (const run of this.inFlight) run.catch(() => undefined);
    const closing = this.app.close({ timeout: { milliseconds: 0 } });
    const closed = closing.then(
      () => true,
      () => true,
    );
    // A lifecycle hook may be waiting for the clock.
    while (!(await Promise.race([closed, setTimeout(1, false)]))) this.clock.fireNext();
    const [mistake] = this.model.mistakes;
    if (mistake) throw mistake;
    if (!this.isClosedByTest) await closing;
  }

  private track<Result>(call: Promise<Result>): Promise<Result> {
    const tracked = call.finally(() => this.inFlight.delete(tracked));
    this.inFlight.add(tracked);
    return tracked;
  }
}
