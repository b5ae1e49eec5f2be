import { A2A_VERSION_HEADER, AgentCard } from "@a2a-js/sdk";
import { A2A_ERROR_CODE, RequestMalformedError, toJsonRpcError } from "@a2a-js/sdk/errors";
import { JsonRpcTransportHandler, ServerCallContext, validateVersion } from "@a2a-js/sdk/server";
import { jsonResponse, type SseFrame, sseResponse } from "@agboss/agentcompose";
import { isRecord } from "@agboss/core";
import type { RouteContext } from "../../http/protocol.js";
import type { WorkflowService } from "../../serving/index.js";
import { protocolErrorOf } from "./errors.js";
import { RunRequestHandler } from "./request-handler.js";

export function answerCard(card: AgentCard): Response {
  return jsonResponse(AgentCard.toJSON(card));
}

/** Answers one JSON-RPC request, with JSON or with a stream. */
export async function answerRpc(
  service: WorkflowService,
  card: AgentCard,
  request: Request,
  { client, readJson }: RouteContext,
): Promise<Response> {
  const body = await readJson();
  if (!isRecord(body) || body.jsonrpc !== "2.0" || typeof body.method !== "string") {
    const error = {
      code: A2A_ERROR_CODE.INVALID_REQUEST,
      message: "The body must be one JSON-RPC 2.0 request.",
    };
    return jsonResponse({ jsonrpc: "2.0", id: null, error }, 400);
  }
  const failure = (error: unknown): object => ({
    jsonrpc: "2.0",
    id: body.id ?? null,
    error: toJsonRpcError(protocolErrorOf(error, service)),
  });

  const left = new AbortController();
  const leave = (): void => left.abort();
  if (request.signal.aborted) leave();
  request.signal.addEventListener("abort", leave);
  try {
    const context = new ServerCallContext({
      requestedVersion: request.headers.get(A2A_VERSION_HEADER) || "0.3",
    });
    validateVersion(context.requestedVersion, card, "JSONRPC");
    if (isRecord(body.params) && body.params.tenant) {
      throw new RequestMalformedError("This agent takes no `tenant`: authentication decides it.");
    }
    const handler = new JsonRpcTransportHandler(new RunRequestHandler(service, card, client, left.signal));
    const answer = await handler.handle(body, context);
    if (!(Symbol.asyncIterator in answer)) {
      return jsonResponse(isUndecodable(answer) ? failure(undecodable()) : answer);
    }

    // What is refused before the first event is refused in plain JSON.
    const first = await answer.next();
    const frames = async function* (ended: AbortSignal): AsyncGenerator<SseFrame> {
      ended.addEventListener("abort", leave);
      try {
        yield { data: JSON.stringify(first.value) };
        for await (const next of answer) yield { data: JSON.stringify(next) };
      } catch (error) {
        yield { event: "error", data: JSON.stringify(failure(error)) };
      }
    };
    return sseResponse(frames, { signal: request.signal });
  } catch (error) {
    return jsonResponse(failure(error));
  }
}

/** The SDK reports what its decoders throw as an internal error. Ours all have `data`. */
function isUndecodable({ error }: { readonly error?: unknown }): boolean {
  return isRecord(error) && error.code === A2A_ERROR_CODE.INTERNAL_ERROR && !error.data;
}

function undecodable(): Error {
  return new RequestMalformedError("The parameters do not have the shape that the method takes.");
}
