import type { Failure } from "@agboss/studio";
import { failureOf, isCoded } from "../session/run-failure.js";

/** A failure that the page is told of as it stands. */
export class Refusal extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function badRequest(message: string): Refusal {
  return new Refusal({ code: "serve.bad-request", message });
}

/** Leaves out what a run's error carries of the run, which is not masked. */
export function asFailure(error: unknown, directory: string): Failure {
  if (error instanceof Refusal) return error.failure;
  if (!isCoded(error)) {
    return { code: "serve.internal", message: error instanceof Error ? error.message : String(error) };
  }
  const { code, message, fix, causes, location, issues }: Failure = failureOf(error, directory);
  return { code, message, fix, causes, location, issues };
}
