import { Action, type AgbossError, WorkflowFinish, WorkflowStart } from "agboss";
import { Integer, StepFailureDto, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";

export class CountDto {
  @Integer({ min: 0 })
  count!: number;
}

@WorkflowStart({ name: "count-workflow-start", input: CountDto })
export class CountStart {}

@WorkflowFinish({ name: "count-workflow-finish", output: CountDto })
export class CountFinish {}

@WorkflowStart({ name: "text-workflow-start", input: WorkflowStartTextDto })
export class TextStart {}

@WorkflowFinish({ name: "text-workflow-finish", output: WorkflowFinishTextDto })
export class TextFinish {}

@WorkflowFinish({ name: "failure-workflow-finish", output: StepFailureDto })
export class FailureFinish {}

/** Runs the function given as the run's `executionContext`, or else adds one. */
@Action({ name: "work-action", input: { given: CountDto }, output: CountDto })
export class WorkAction {
  execute(input, ctx) {
    return ctx.executionContext ? ctx.executionContext(input, ctx) : { count: input.given.value.count + 1 };
  }
}

export const never = () => new Promise<never>(() => undefined);

/** Lets every promise that can settle do so. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));

export function deferred<Value = void>() {
  let resolve!: (value: Value) => void;
  let reject!: (error: unknown) => void;
  const promise = new Promise<Value>((...both) => ([resolve, reject] = both));
  return { promise, resolve, reject };
}

export const failureOf = (run: Promise<unknown>) =>
  run.then(
    () => Promise.reject(new Error("Expected a failure, but there was none.")),
    (error: AgbossError) => error,
  );
