import { JOURNAL_FORMAT, resolve, type StartPart, type WorkflowPart } from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";
import { copy } from "../dto/copy.js";
import { Budget } from "../effects/budget.js";
import { wholeText } from "../effects/messages.js";
import { EmbeddedEngine, type Ending } from "../engine/embedded-engine.js";
import type { Run } from "../engine/run.js";
import { AgbossError } from "../errors/agboss-error.js";
import { ApplicationStoppingError, checkOptionKeys, WorkflowCancelledError } from "../errors/app-errors.js";
import { listedWorkflows } from "../link/members.js";
import { type Duration, seconds } from "../units/units.js";
import type { App, ExecuteOptions, StartResult } from "./app.js";
import type { Assembly } from "./assembly.js";
import { checkExecuteOptions } from "./execute-options.js";
import type { RunResult } from "./result.js";
import { onAbort } from "./signals.js";
import { spendOf } from "./spend.js";
import { readStartInput } from "./start-input.js";
import { Threads } from "./threads.js";
import { describeWorkflow, type WorkflowDescription } from "./workflow-of.js";

/** An app whose runs the embedded engine drives, in this process. */
export class EmbeddedApp implements App {
  readonly workflows: readonly WorkflowDescription[];
  private readonly starts = new Map<
    unknown,
    { readonly workflow: WorkflowPart; readonly start: StartPart; readonly node: string }
  >();
  private readonly threads: Threads;
  private readonly running = new Set<EmbeddedEngine>();
  private closing: Promise<void> | undefined;

  constructor(readonly assembly: Assembly) {
    const { links, settings } = assembly;
    const workflows = listedWorkflows(links);
    this.workflows = workflows.map((workflow) => describeWorkflow(workflow, links));
    this.threads = new Threads(settings.rememberedTurns);
    for (const { part: workflow } of workflows) {
      for (const node of workflow.graph.nodes) {
        if (node.kind !== "start") continue;
        const { type, part } = links.ofKind(node.component, "start");
        this.starts.set(type, { workflow, start: part, node: node.name });
      }
    }
  }

  async execute<Start>(
    start: AnyClass<Start>,
    input: unknown,
    options: ExecuteOptions = {},
  ): Promise<StartResult<Start>> {
    const app = this.assembly;
    if (this.closing) throw new ApplicationStoppingError();
    checkExecuteOptions(options);
    const { workflow, start: part, node } = this.starts.get(start) ?? this.unknownStart(start);
    const { value, lengths } = readStartInput(part, input, app.validators);
    const { owner, signal, executionContext } = options;
    const cancelled = (): AgbossError => new WorkflowCancelledError(undefined, { cause: signal?.reason });
    if (signal?.aborted) throw cancelled();

    const threadId = options.thread ?? app.container.ids.next();
    const executionId = app.container.ids.next();
    const metadata = Object.freeze({ ...options.metadata });
    const memory = this.threads.claim(threadId, owner);
    const run: Run = {
      app,
      executionId,
      threadId,
      owner,
      metadata,
      executionContext,
      memory,
      journal: [],
      budget: new Budget(app.settings.costLimits),
    };
    const engine = new EmbeddedEngine(run, workflow, {
      type: "started",
      format: JOURNAL_FORMAT,
      workflow: workflow.name,
      version: workflow.version,
      start: node,
      maxSteps: app.settings.maxSteps,
      lengths,
      value,
    });
    const stopListening = signal && onAbort(signal, () => engine.cancel(cancelled()));
    this.running.add(engine);
    engine.pump();
    const ending = await engine.ended;
    this.running.delete(engine);
    stopListening?.();
    return this.conclude(run, value, ending) as StartResult<Start>;
  }

  async close(options: { readonly timeout?: Duration } = {}): Promise<void> {
    checkOptionKeys("close", options, ["timeout"], []);
    const { timeout = seconds(25) } = options;
    if (!(timeout.milliseconds >= 0)) {
      throw new AgbossError("option.invalid", "`timeout` of close must be a duration, such as seconds(10).");
    }
    // The hooks begin a moment later, so that they already find the app closing.
    this.closing ??= Promise.resolve().then(() => this.shutDown());
    const stopTimer = this.haltRunsAfter(timeout);
    try {
      await this.closing;
    } finally {
      stopTimer?.();
    }
  }

  private conclude(
    { executionId, threadId: thread, journal }: Run,
    input: unknown,
    ending: Ending,
  ): RunResult {
    const { path } = ending;
    const spend = spendOf(journal);
    if ("error" in ending) {
      this.threads.release(thread, undefined);
      throw Object.assign(ending.error, { executionId, thread, path, spend });
    }
    const output = copy(resolve(journal, ending.end.output));
    this.threads.release(
      thread,
      this.threads.remembers ? { input: wholeText(input), output: wholeText(output) } : undefined,
    );
    return {
      executionId,
      thread,
      status: "finished",
      finish: ending.end.finish,
      output,
      path,
      spend,
      pauses: [],
      compensations: [],
    };
  }

  private unknownStart(start: unknown): never {
    const names = [...this.starts.values()].map((one) => one.start.className).join(", ");
    const given = typeof start === "function" ? start.name : "The first argument";
    throw new AgbossError(
      "run.unknown-start",
      `${given} is not a start of this app. Its starts are the classes ${names}.`,
    );
  }

  /** Every call of `close` sets its own timeout, so a later call can hurry an earlier one. */
  private haltRunsAfter(timeout: Duration): (() => void) | undefined {
    const halt = (): void => {
      for (const engine of this.running) {
        engine.halt(new ApplicationStoppingError("The app closed before the run ended."));
      }
    };
    if (this.running.size > 0 && timeout.milliseconds > 0) {
      return this.assembly.container.clock.schedule(timeout, halt);
    }
    halt();
    return undefined;
  }

  private async shutDown(): Promise<void> {
    const { container, model } = this.assembly;
    try {
      await container.stop(() => Promise.all([...this.running].map(({ ended }) => ended)));
    } finally {
      await model.close();
    }
  }
}
