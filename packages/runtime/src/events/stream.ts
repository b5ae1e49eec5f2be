import type { EmbeddedEngine } from "../engine/embedded-engine.js";
import { AgbossError } from "../errors/agboss-error.js";
import type { OnBegun } from "../runs/execute.js";
import type { Rested } from "../runs/outcome.js";
import { EventReader } from "./event-reader.js";
import { departable, readLive } from "./reading.js";
import type { RunEvent, RunEventBody } from "./run-event.js";

/** Starts a run at once, and reads its events up to its first rest. The run does not wait for the reader, or need it. */
export function stream(run: (onBegun: OnBegun) => Promise<Rested>): AsyncIterableIterator<RunEvent> {
  let onBegun!: (engine: EmbeddedEngine) => void;
  const begun = new Promise<EmbeddedEngine>((resolve) => (onBegun = resolve));
  const result = run((_record, engine) => {
    engine.state.run.feed.isRead = true;
    onBegun(engine);
  });
  const ending = result.then((value): RunEventBody => ({ type: "result", result: value }), failureOf);

  return departable(undefined, async function* (departure, nameRun) {
    // A run that is refused has no events.
    const engine = await Promise.race([begun, result.then(() => begun)]);
    const reader = new EventReader(engine.state, undefined);
    nameRun(reader.projector.state.run);
    yield* reader.begin();
    yield* readLive(reader, engine, departure);
    if (departure.aborted) return;
    yield* reader.conclude(await ending);
    await result;
  });
}

export function failureOf(error: unknown): RunEventBody {
  const { code, message } =
    error instanceof AgbossError ? error : { code: "run.internal", message: String(error) };
  return { type: "run-failed", error: { code, message } };
}
