import {
  ApplicationFailure,
  CancellationScope,
  continueAsNew,
  defineSignal,
  defineUpdate,
  setHandler,
} from "@temporalio/workflow";
import { ANSWERED, type RunInput, WAKE } from "../protocol.js";
import { Conductor } from "./conductor.js";

// This folder runs in Temporal's sandbox, and is replayed against histories that earlier releases wrote. A change to
// the commands that it gives, or to their order, needs `patched`.

/** The one Temporal workflow. It answers to every type, so each run goes by its own workflow's name. */
export default async function run(input: RunInput): Promise<void> {
  const conductor = new Conductor(input);
  setHandler(defineUpdate(ANSWERED), () => conductor.wake());
  setHandler(defineSignal(WAKE), () => conductor.wake());
  const scope = CancellationScope.current();
  scope.cancelRequested.catch(() => {
    conductor.cancels = true;
    conductor.wake();
  });

  const end = await CancellationScope.nonCancellable(() => conductor.conduct());
  if (!end) {
    await continueAsNew<typeof run>({ ...input, isClean: conductor.isClean, cancels: conductor.cancels });
  } else if (end.status !== "finished") {
    if (end.status === "cancelled" && scope.consideredCancelled) await scope.cancelRequested;
    // Its message may quote a value, and stays in the store.
    throw ApplicationFailure.nonRetryable(
      `The run ${end.status === "failed" ? "failed" : "was cancelled"}.`,
      end.code,
    );
  }
}
