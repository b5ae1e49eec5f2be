import { jsonResponse } from "../http/handler.js";
import { JsonError, type JsonLimits, readJsonBody } from "../http/json-body.js";
import { type SseFrame, sseResponse } from "../http/sse.js";
import { dispatch } from "../rpc/dispatch.js";
import {
  failure,
  idOf,
  notification,
  type RequestId,
  requestOf,
  rpcErrorOf,
  success,
} from "../rpc/messages.js";
import type { AgentService, Awaitable, Caller, NumberedEvent } from "../service.js";
import { AgentError, ErrorCodes } from "../wire/errors.js";
import { checkedParams } from "../wire/params.js";
import { isTerminal } from "../wire/states.js";
import type { AgentDescriptor, AuthScheme, Task } from "../wire/types.js";
import { DEFAULT_API_KEY_HEADER, DESCRIPTOR_PATH, httpUrl } from "./protocol.js";

export interface EndpointOptions extends JsonLimits {
  /** The path that takes calls: that of `endpoint`, or else `/agentcompose`. */
  readonly path?: string | undefined;
  /** The public URL of that path, for the descriptor. By default it is worked out from each request. */
  readonly endpoint?: string | undefined;
  /** The time between heartbeats on a quiet event stream: 15 seconds by default. */
  readonly heartbeatMs?: number | undefined;
}

export interface ServiceHandlerOptions<Who extends Caller> extends EndpointOptions {
  /** The caller that a request's credentials stand for. `undefined` refuses the request, before its body is read. */
  readonly authenticate: (request: Request) => Awaitable<Who | undefined>;
  /** What the descriptor says of authentication. The service's own statement stands by default. */
  readonly scheme?: AuthScheme | undefined;
  /** Reads the body, for a handler of one request whose server has limits of its own. */
  readonly readJson?: (() => Promise<unknown>) | undefined;
  /** Told of the service's unexpected errors. They go to stderr by default. */
  readonly onError?: ((error: unknown) => void) | undefined;
}

/** An error of the protocol comes with status 200, unless HTTP has a word for it. */
const STATUSES: Readonly<Record<number, number>> = {
  [ErrorCodes.ParseError]: 400,
  [ErrorCodes.InvalidRequest]: 400,
  [ErrorCodes.AuthRequired]: 401,
  [ErrorCodes.RateLimited]: 429,
  [ErrorCodes.InternalError]: 500,
};

/** A refusal that comes before any request is read. */
export function refusal(status: number, message: string, headers?: Record<string, string>): Response {
  return jsonResponse(failure(null, { code: ErrorCodes.InvalidRequest, message }), status, headers);
}

/**
 * The HTTP binding: the descriptor at any path that ends in `/.well-known/agentcompose.json`, and calls at `path`. It
 * does not check `Host` or `Origin`, so it belongs behind `guard`.
 */
export function serviceHandler<Who extends Caller>(
  service: AgentService<Who>,
  options: ServiceHandlerOptions<Who>,
): (request: Request) => Promise<Response> {
  const { authenticate, scheme, heartbeatMs, onError = console.error } = options;
  const endpoint = options.endpoint === undefined ? undefined : httpUrl("`endpoint`", options.endpoint);
  const { path: givenPath = endpoint?.pathname ?? "/agentcompose" } = options;
  if (!/^\/(?![/\\])/.test(givenPath)) throw new TypeError('`path` must start with one "/".');
  const path = new URL(givenPath, "http://localhost").pathname;

  async function describe(request: Request): Promise<AgentDescriptor> {
    const { href } = endpoint ?? new URL(path, request.url);
    return { ...(await service.describe()), endpoint: href, ...(scheme && { auth: scheme }) };
  }

  async function subscribe(request: Request, params: unknown, caller: Who): Promise<Response> {
    const { id } = checkedParams("task-ref", params);
    const stop = new AbortController();
    const events = await service.follow(id, { after: lastEventIdOf(request), signal: stop.signal }, caller);
    const source = (ended: AbortSignal): AsyncIterable<SseFrame> => {
      ended.addEventListener("abort", () => stop.abort());
      return framesOf(events);
    };
    return sseResponse(source, { signal: request.signal, heartbeatMs });
  }

  return async (request) => {
    const { pathname } = new URL(request.url);
    let id: RequestId | null = null;
    try {
      if (pathname.endsWith(DESCRIPTOR_PATH)) {
        if (request.method === "GET" || request.method === "HEAD") {
          return jsonResponse(await describe(request));
        }
        return refusal(405, "The descriptor is read with GET.", { allow: "GET, HEAD" });
      }
      if (pathname !== path) {
        return refusal(404, `Calls go to ${path}, and the descriptor is at ${DESCRIPTOR_PATH}.`);
      }
      if (request.method !== "POST") return refusal(405, "Calls are sent with POST.", { allow: "POST" });

      const caller = await authenticate(request);
      if (!caller) throw authRequired(scheme);
      const message = await (options.readJson?.() ?? readJsonBody(request, options));
      id = idOf(message);
      const call = requestOf(message);
      if (call.method === "tasks/subscribe") return await subscribe(request, call.params, caller);
      if (call.method === "agent/describe") return jsonResponse(success(call.id, await describe(request)));

      const result = await dispatch(service, call.method, call.params, caller);
      const isPending = call.method === "tasks/get" && !isTerminal((result as Task).state);
      return jsonResponse(success(call.id, result), 200, isPending ? { "retry-after": "1" } : {});
    } catch (thrown) {
      // An upload that its sender broke off is not the server's fault.
      const error = rpcErrorOf(thrown, request.signal.aborted ? () => undefined : onError);
      const status = thrown instanceof JsonError ? thrown.status : (STATUSES[error.code] ?? 200);
      const challenge = { "www-authenticate": scheme?.type === "apiKey" ? "ApiKey" : "Bearer" };
      return jsonResponse(failure(id, error), status, status === 401 ? challenge : {});
    }
  };
}

function authRequired(scheme: AuthScheme | undefined): AgentError {
  const wanted =
    scheme?.type === "apiKey"
      ? `API key in the ${scheme.name ?? DEFAULT_API_KEY_HEADER} header`
      : "token as `Authorization: Bearer <token>`";
  return new AgentError(ErrorCodes.AuthRequired, `Send a valid ${wanted}.`);
}

function lastEventIdOf({ headers }: Request): number | undefined {
  const text = headers.get("last-event-id");
  if (!text) return undefined;
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new AgentError(ErrorCodes.InvalidRequest, "Last-Event-ID must be the id of an event of this task.");
}

async function* framesOf(events: AsyncIterable<NumberedEvent>): AsyncGenerator<SseFrame> {
  for await (const { id, event } of events) {
    yield { id, event: event.type, data: JSON.stringify(notification(event)) };
  }
}
