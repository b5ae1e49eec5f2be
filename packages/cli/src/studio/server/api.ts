import { jsonResponse, readJsonBody, type SseFrame, sseResponse } from "@agboss/agentcompose";
import type { Method } from "../host/protocol.js";
import { badRequest, Refusal } from "../refusal.js";
import type { Apps } from "./apps.js";
import type { LiveState } from "./live-state.js";

/** Answers a request under `/api/`. The app checks the values in it. A refusal is thrown. */
export async function answerApi(request: Request, state: LiveState, apps: Apps): Promise<Response> {
  const { pathname, searchParams } = new URL(request.url);
  const [, encodedId = ""] = /^\/api\/runs\/([^/]+)/.exec(pathname) ?? [];
  const id = decoded(encodedId);
  const call = async (method: Method, ...args: unknown[]): Promise<Response> =>
    jsonResponse((await (await apps.current()).call(method, args)) ?? {});
  const stream = (source: (signal: AbortSignal) => AsyncIterable<unknown>): Response =>
    sseResponse((signal) => framesOf(source(signal)), { signal: request.signal });

  switch (`${request.method} ${pathname.replace(/(?<=^\/api\/runs\/)[^/]+/, "{id}")}`) {
    case "GET /api/project":
      return stream((signal) => state.follow(signal));
    case "POST /api/restart":
      await objectIn(request);
      apps.replace();
      return jsonResponse({});
    case "GET /api/runs":
      return call("list", Object.fromEntries(searchParams));
    case "POST /api/runs":
      return call("start", await objectIn(request));
    case "GET /api/runs/{id}":
      return call("show", id);
    case "GET /api/runs/{id}/events": {
      const host = await apps.current();
      return stream((signal) => host.events(id, signal));
    }
    case "POST /api/runs/{id}/answer":
      return call("answer", id, await objectIn(request));
    case "POST /api/runs/{id}/cancel":
      return call("cancel", id, await objectIn(request));
    case "POST /api/runs/{id}/continue":
      await objectIn(request);
      return call("continue", id);
    case "GET /api/runs/{id}/fork":
      return call("planFork", id, searchParams.get("step"));
    case "POST /api/runs/{id}/fork":
      return call("fork", id, await objectIn(request));
    default:
      throw new Refusal({
        code: "serve.no-route",
        message: "Nothing is served at this path by this method.",
      });
  }
}

async function* framesOf(values: AsyncIterable<unknown>): AsyncGenerator<SseFrame> {
  for await (const value of values) yield { data: JSON.stringify(value) };
}

/** Every change needs a JSON body, which no form of another site can send. */
async function objectIn(request: Request): Promise<object> {
  const body = await readJsonBody(request);
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body;
  throw badRequest("The body must be a JSON object.");
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw badRequest("The run's id is not properly encoded.");
  }
}
