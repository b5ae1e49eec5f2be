import { type AnyClass, createApp } from "agboss";
import { DtoValidationError } from "agboss/dto";

/** Runs a workflow on any input, well typed or not. */
export function runnerOf(workflow: AnyClass, start: AnyClass) {
  const outputOf = async (input: unknown): Promise<unknown> => {
    const app = await createApp(workflow);
    try {
      return (await app.execute(start, input)).output;
    } finally {
      await app.close();
    }
  };
  const issuesOf = (input: unknown): Promise<string[]> =>
    outputOf(input).then(
      () => [],
      (error: unknown) => {
        if (!(error instanceof DtoValidationError)) throw error;
        return error.issues.map(({ path, reason }) => `${path}: ${reason}`);
      },
    );
  return { outputOf, issuesOf };
}
