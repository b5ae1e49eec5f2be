// The envelopes of JSON-RPC 2.0.
import { JsonError } from "../http/json-body.js";
import { isRecord } from "../support/json.js";
import { AgentError, ErrorCodes, isAgentError } from "../wire/errors.js";
import type { RpcError, TaskEvent } from "../wire/types.js";

export type RequestId = string | number;

export interface RpcRequest {
  readonly id: RequestId;
  readonly method: string;
  readonly params: unknown;
}

export const EVENT_METHOD = "task/event";

export const request = (id: RequestId, method: string, params?: object): object => ({
  jsonrpc: "2.0",
  id,
  method,
  params,
});
export const success = (id: RequestId, result: unknown): object => ({ jsonrpc: "2.0", id, result });
export const failure = (id: RequestId | null, error: RpcError): object => ({ jsonrpc: "2.0", id, error });
export const notification = (params: TaskEvent): object => ({ jsonrpc: "2.0", method: EVENT_METHOD, params });

/** The id to answer under, even if the rest of the message is malformed. */
export function idOf(message: unknown): RequestId | null {
  const id = isRecord(message) ? message.id : undefined;
  return typeof id === "string" || (typeof id === "number" && Number.isFinite(id)) ? id : null;
}

/** The request in a message, or an `InvalidRequest` error. */
export function requestOf(message: unknown): RpcRequest {
  const invalid = (reason: string): AgentError => new AgentError(ErrorCodes.InvalidRequest, reason);
  if (Array.isArray(message)) throw invalid("Batches are not supported. Send one request at a time.");
  if (!isRecord(message) || message.jsonrpc !== "2.0") {
    throw invalid('A request is an object with "jsonrpc": "2.0".');
  }
  const { method, params } = message;
  const id = idOf(message);
  if (typeof method !== "string") throw invalid("A request needs a `method` that is a string.");
  if (id === null) throw invalid("A request needs an `id` that is a string or a number.");
  return { id, method, params };
}

/** What the caller is told of an error. An unexpected one goes to `onError` alone. */
export function rpcErrorOf(error: unknown, onError: (error: unknown) => void): RpcError {
  if (isAgentError(error)) return error.toJSON();
  if (error instanceof JsonError) {
    const code = error.reason === "malformed" ? ErrorCodes.ParseError : ErrorCodes.InvalidRequest;
    return { code, message: error.message };
  }
  onError(error);
  return { code: ErrorCodes.InternalError, message: "The agent's server failed. Its log has the cause." };
}
