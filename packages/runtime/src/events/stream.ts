import type { Assembly } from "../app/assembly.js";
import type { RunState } from "../engine/run-state.js";
import { AgbossError } from "../errors/agboss-error.js";
import type { OnBegun } from "../runs/execute.js";
import { unknownRun } from "../runs/load.js";
import type { Rested } from "../runs/outcome.js";
import type { Runner } from "../runs/runner.js";
import { EventReader } from "./event-reader.js";
import { departable, readLive, readStored, stateToRead } from "./reading.js";
import type { RunEvent, RunEventBody } from "./run-event.js";

/** Starts a run at once, and reads its events up to its first rest. The run does not wait for the reader, or need it. */
export function stream(
  runner: Runner,
  run: (onBegun: OnBegun) => Promise<Rested>,
): AsyncIterableIterator<RunEvent> {
  let onBegun!: (begun: Parameters<OnBegun>) => void;
  const begun = new Promise<Parameters<OnBegun>>((resolve) => (onBegun = resolve));
  const result = run((record, engine) => {
    if (engine) engine.state.run.feed.isRead = true;
    onBegun([record, engine]);
  });
  const ending = result.then((value): RunEventBody => ({ type: "result", result: value }), failureOf);

  return departable(undefined, async function* (departure, nameRun) {
    // A run that is refused has no events.
    const [{ executionId }, engine] = await Promise.race([begun, result.then(() => begun)]);
    const reader = new EventReader(engine?.state ?? (await storedState(runner.app, executionId)), undefined);
    nameRun(reader.projector.state.run);
    yield* reader.begin();
    yield* engine ? readLive(reader, engine, departure) : readStored(runner, reader, ending, departure);
    if (departure.aborted) return;
    yield* reader.conclude(await ending);
    await result;
  });
}

async function storedState(app: Assembly, executionId: string): Promise<RunState> {
  const record = await app.store.executions.find(executionId);
  if (!record) throw unknownRun(executionId);
  return stateToRead(app, record);
}

export function failureOf(error: unknown): RunEventBody {
  const { code, message } =
    error instanceof AgbossError ? error : { code: "run.internal", message: String(error) };
  return { type: "run-failed", error: { code, message } };
}
