import { JOURNAL_FORMAT, type JournalEntry, type StartedEntry } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { checkCall, type ExecuteOptions } from "../app/call-options.js";
import { readStartInput } from "../app/start-input.js";
import type { Awaitable } from "../authoring/handlers.js";
import { andThen, isThenable } from "../engine/awaitable.js";
import { EmbeddedEngine } from "../engine/embedded-engine.js";
import { JournalWriter } from "../engine/journal-writer.js";
import { RunState } from "../engine/run-state.js";
import { AgbossError } from "../errors/agboss-error.js";
import { ThreadBusyError, ThreadOwnerError } from "../errors/app-errors.js";
import { memoryOf, NO_MEMORY, type ThreadMemory } from "../memory/thread.js";
import type { NewExecution } from "../store/records.js";
import { makeRun, readValues, tenantOf } from "./make-run.js";
import type { Rested } from "./outcome.js";
import { cancelledBy, type Runner } from "./runner.js";

const OPTIONS = ["thread", "metadata", "executionContext", "signal", "execution"];

/** There is no engine if the run is handed to a dispatcher. */
export type OnBegun = (record: NewExecution, engine?: EmbeddedEngine) => void;

/** Takes the thread, stores the run's first entry, and drives it. */
export function execute(
  runner: Runner,
  start: unknown,
  input: unknown,
  options: ExecuteOptions,
  onBegun?: OnBegun,
): Awaitable<Rested> {
  const { app, dispatcher } = runner;
  const tenantId = checkCall("execute", options, OPTIONS);
  const { workflow, start: part, node } = app.entrances.get(start) ?? unknownStart(app, start);
  const { value, lengths } = readStartInput(part, input, app.validators);
  const values = readValues(app, options, "strict");
  const { owner, signal } = options;
  if (signal?.aborted) throw cancelledBy(signal);

  const threadId = options.thread ?? app.ids.next();
  const executionId = app.ids.next();
  const at = app.now();
  let first: JournalEntry & StartedEntry = {
    type: "started",
    format: JOURNAL_FORMAT,
    at,
    workflow: workflow.name,
    version: workflow.version,
    start: node,
    maxSteps: app.settings.maxSteps,
    undoWaitMs: app.undoWait.milliseconds,
    lengths,
    value,
    ...values,
  };
  const record = { executionId, tenantId, threadId, owner, workflow: workflow.name, startedAt: at };
  const lease = runner.newLease(executionId);

  const admitted = andThen(dispatcher?.admit(options.executionContext, signal), () =>
    app.budgets.isEmpty ? undefined : app.budgets.admit(tenantOf(app, tenantId, values.tenant)),
  );
  const beginning = andThen(admitted, (maxSpend) => {
    // A dispatcher may have waited for a worker, which would begin the first step before it heard of the cancel.
    if (dispatcher && signal?.aborted) throw cancelledBy(signal);
    if (maxSpend) first = { ...first, maxSpend };
    return app.store.checkpoints.begin(record, first, lease);
  });
  if (isThenable(beginning)) runner.noteBeginning(beginning);

  return andThen(beginning, (begun) => {
    if (begun === "foreign") throw new ThreadOwnerError(threadId);
    if (begun === "busy") throw new ThreadBusyError(threadId);
    if (dispatcher) {
      const release = { status: "running" } as const;
      return andThen(app.store.checkpoints.commit({ lease, from: 1, entries: [], release }), async () => {
        await dispatcher.wake(record, "begun");
        onBegun?.(record);
        return dispatcher.follow(record, signal);
      });
    }
    const run = makeRun(app, record, [first]);
    run.executionContext = options.executionContext;
    const state = new RunState(run, app.planOf(workflow.id));
    const engine = new EmbeddedEngine(state, new JournalWriter(state, lease, 1, false));
    const go = (memory: ThreadMemory): Promise<Rested> => {
      run.memory = memory;
      onBegun?.(record, engine);
      return runner.drive(engine, signal);
    };
    const memory = memoryOf(app, record, begun.earlierTurns);
    if (!isThenable(memory)) return go(memory);
    return memory.then(go, (error: unknown) => {
      engine.halt(error);
      return go(NO_MEMORY);
    });
  });
}

function unknownStart({ entrances }: Assembly, start: unknown): never {
  const names = [...entrances.values()].map((one) => one.start.className).join(", ");
  const given = typeof start === "function" ? start.name : "The first argument";
  throw new AgbossError(
    "run.unknown-start",
    `${given} is not a start of this app. Its starts are the classes ${names}.`,
  );
}
