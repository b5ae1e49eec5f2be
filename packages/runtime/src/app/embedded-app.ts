import type { AnyClass } from "../authoring/class.js";
import { checkOptionKeys } from "../errors/option-keys.js";
import type { RunEvent } from "../events/run-event.js";
import { stream } from "../events/stream.js";
import { watch } from "../events/watch.js";
import { liveness, readiness } from "../health/health.js";
import { knowledgeOf } from "../knowledge/indexing.js";
import { listedWorkflows } from "../link/members.js";
import type { AppCall } from "../observers/calls.js";
import { cancel } from "../runs/cancel.js";
import { execute, type OnBegun } from "../runs/execute.js";
import type { Rested } from "../runs/outcome.js";
import { Recovery } from "../runs/recovery.js";
import { resume } from "../runs/resume.js";
import { retry } from "../runs/retry.js";
import type { Runner } from "../runs/runner.js";
import { type Duration, seconds } from "../units/units.js";
import type { App, StartResult } from "./app.js";
import type { Assembly } from "./assembly.js";
import {
  type Answer,
  type CancelOptions,
  type ExecuteOptions,
  invalid,
  type ResumeOptions,
  type RetryOptions,
  type WatchOptions,
} from "./call-options.js";
import { INSIDE } from "./inside.js";
import type { CancelResult } from "./result.js";
import { pausesOf } from "./views/pauses.js";
import { runsOf } from "./views/runs.js";
import { threadsOf } from "./views/threads.js";
import { describeWorkflow } from "./workflow-of.js";

/** An app whose runs the embedded engine drives, in this process, unless it has a dispatcher. */
export class EmbeddedApp implements App {
  readonly workflows: App["workflows"];
  readonly threads: App["threads"];
  readonly pauses: App["pauses"];
  readonly runs: App["runs"];
  readonly knowledge: App["knowledge"];
  readonly assembly: Assembly;
  readonly [INSIDE] = this;
  private readonly recovery: Recovery;
  private closing: Promise<void> | undefined;

  constructor(
    readonly runner: Runner,
    recovers: boolean,
  ) {
    const assembly = (this.assembly = runner.app);
    const { links } = assembly;
    this.workflows = listedWorkflows(links).map((workflow) => describeWorkflow(workflow, links));
    this.recovery = new Recovery(this.runner);
    this.threads = threadsOf(this.runner);
    this.pauses = pausesOf(this.runner);
    this.runs = runsOf(this.runner);
    this.knowledge = knowledgeOf(assembly, this.runner);
    if (recovers) this.recovery.keepSweeping();
  }

  execute<Start>(
    start: AnyClass<Start>,
    input: unknown,
    options: ExecuteOptions = {},
  ): Promise<StartResult<Start>> {
    return this.begin(start, input, options) as Promise<StartResult<Start>>;
  }

  /** `execute`, which calls back once the run is in the store. */
  begin(start: unknown, input: unknown, options: ExecuteOptions, onBegun?: OnBegun): Promise<Rested> {
    const result = this.runner.admit(() => execute(this.runner, start, input, options, onBegun));
    return this.observed({ operation: "execute", options }, result);
  }

  stream<Start>(
    start: AnyClass<Start>,
    input: unknown,
    options: ExecuteOptions = {},
  ): AsyncIterableIterator<RunEvent<StartResult<Start>>> {
    const events = stream(this.runner, (onBegun) => this.begin(start, input, options, onBegun));
    return events as AsyncIterableIterator<RunEvent<StartResult<Start>>>;
  }

  watch(thread: string, options: WatchOptions = {}): ReturnType<App["watch"]> {
    return watch(this.runner, thread, options);
  }

  resume(thread: string, answer: Answer, options: ResumeOptions = {}): ReturnType<App["resume"]> {
    return this.answer(thread, answer, options);
  }

  /** `resume`, which calls back once the answer is in the store. */
  answer(thread: string, answer: Answer, options: ResumeOptions, onStored?: () => void): Promise<Rested> {
    return this.observed(
      { operation: "resume", options, thread },
      this.runner.admit(() => resume(this.runner, thread, answer, options, onStored)),
    );
  }

  cancel(thread: string, options: CancelOptions = {}): ReturnType<App["cancel"]> {
    return this.cancelRun(thread, undefined, options);
  }

  /** `cancel`, unless a run is named and the thread has gone on to another. */
  cancelRun(thread: string, executionId: string | undefined, options: CancelOptions): Promise<CancelResult> {
    return this.observed(
      { operation: "cancel", options, thread },
      this.runner.admit(() => cancel(this.runner, thread, options, executionId), "whileDraining"),
    );
  }

  retry(executionId: string, options: RetryOptions = {}): ReturnType<App["retry"]> {
    return this.observed(
      { operation: "retry", options },
      this.runner.admit(() => retry(this.runner, executionId, options)),
    );
  }

  recover(): ReturnType<App["recover"]> {
    return this.runner.admit(() => this.recovery.recoverAll());
  }

  /** `recover`, for these runs alone. */
  recoverRuns(executionIds: readonly string[]): ReturnType<App["recover"]> {
    return this.runner.admit(() => this.recovery.recoverAll(executionIds));
  }

  checkLiveness(): ReturnType<App["checkLiveness"]> {
    return Promise.resolve(liveness(this.assembly, this.recovery, !!this.closing));
  }

  checkReadiness(): ReturnType<App["checkReadiness"]> {
    return readiness(this.runner, this.recovery, () => !!this.closing);
  }

  /** Every call sets its own timeout, so a later call can hurry an earlier one. */
  async close(options: { readonly timeout?: Duration } = {}): Promise<void> {
    checkOptionKeys("close", options, ["timeout"]);
    const { shutdownTimeout = seconds(25) } = this.assembly.links.root.options as {
      shutdownTimeout?: Duration;
    };
    const { timeout = shutdownTimeout } = options;
    if (!(timeout.milliseconds >= 0)) throw invalid("`timeout` of close", "a duration, such as seconds(10)");
    this.recovery.stop();
    const stopTimer = this.runner.closeWithin(timeout);
    const drain = async (): Promise<void> => {
      await this.runner.drained();
      await this.runner.dispatcher?.close();
      await this.assembly.observers?.flush(timeout);
    };
    // The hooks begin a moment later, so that a `close` in one of them finds this one.
    this.closing ??= Promise.resolve().then(() => this.assembly.stop(drain));
    try {
      await this.closing;
    } finally {
      stopTimer?.();
    }
  }

  private observed<Result>(call: AppCall, result: Promise<Result>): Promise<Result> {
    const { observers } = this.assembly;
    return observers ? observers.observeRejection(this.assembly, observers, call, result) : result;
  }
}
