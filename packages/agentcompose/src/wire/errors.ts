import type { RpcError } from "./types.js";

/** The codes that AgentCompose reserves, and those of JSON-RPC. */
export const ErrorCodes = Object.freeze({
  TaskNotFound: -32000,
  CapabilityNotSupported: -32001,
  InvalidGoal: -32002,
  AuthRequired: -32003,
  RateLimited: -32004,
  InvalidState: -32005,
  UnsupportedVersion: -32006,
  InvalidConfiguration: -32007,
  ParseError: -32700,
  InvalidRequest: -32600,
  MethodNotFound: -32601,
  InvalidParams: -32602,
  InternalError: -32603,
});

const BRAND = Symbol.for("agentcompose.AgentError");

/** What a call rejects with, and what a handler throws to fail its task with a code of its choice. */
export class AgentError extends Error {
  override readonly name: string = "AgentError";

  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message);
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** The error as it travels, which is without its stack. */
  toJSON(): RpcError {
    const { code, message, data } = this;
    return data === undefined ? { code, message } : { code, message, data };
  }
}

/** Unlike `instanceof`, this knows the errors of another copy of the SDK, which an agent from a library may bring. */
export function isAgentError(error: unknown): error is AgentError {
  return error instanceof Error && BRAND in error && Number.isInteger((error as Partial<AgentError>).code);
}

/** Another caller's task gets this too, so that nobody learns which ids exist. */
export function taskNotFound(id: string): AgentError {
  const message = `There is no task ${JSON.stringify(id.slice(0, 100))}. It may have expired.`;
  return new AgentError(ErrorCodes.TaskNotFound, message);
}
