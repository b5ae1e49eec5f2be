import {
  A2AError,
  RequestMalformedError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { WorkflowService } from "../../serving/index.js";

/** The SDK sends any error's message to the caller, so it is given only errors that are fit for that. */
export function protocolErrorOf(error: unknown, service: WorkflowService): A2AError {
  if (error instanceof A2AError) return error;
  const { kind, code, message } = service.problemOf(error);
  const options = { message, metadata: { code } };
  if (code === "run.unknown") return new TaskNotFoundError(options);
  if (kind === "invalid" || kind === "not-found") return new RequestMalformedError(options);
  if (kind === "conflict" || kind === "forbidden") return new UnsupportedOperationError(options);
  return new A2AError(options);
}
