import { jsonResponse } from "@agboss/agentcompose";
import { type Answer, type HealthReport, HealthStatus } from "@agboss/runtime";
import { chooseStart, type NewRun, type WorkflowService } from "../../serving/index.js";
import type { Protocol, Route } from "../protocol.js";
import { refusalOf, refuseInJson } from "../refusals.js";
import { openApiOf } from "./openapi.js";
import { badRequest, fieldsOf, queryOf } from "./requests.js";
import { eventsResponse, runHeaders, runResponse } from "./responses.js";

/** JSON over HTTP, with server-sent events. */
export const jsonProtocol: Protocol = ({ service, authSchemes }) => {
  const document = openApiOf(service.offer, authSchemes);
  const open = (path: string, handle: Route["handle"]): Route => ({
    method: "GET",
    path,
    isPublic: true,
    handle,
  });
  return {
    routes: [
      open("/health/live", () => health(service.app.checkLiveness())),
      open("/health/ready", () => health(service.app.checkReadiness())),
      open("/openapi.json", (_request, { baseUrl }) =>
        jsonResponse({ ...document, servers: [{ url: baseUrl }] }),
      ),
      ...[execute, status, events, resume, cancel, latestRun, pauses].map((route) => route(service)),
    ],
  };
};

/** Anyone may ask, so the components and their reasons are left out. */
async function health(report: Promise<HealthReport>): Promise<Response> {
  const { status } = await report;
  return jsonResponse({ status }, status === HealthStatus.Unhealthy ? 503 : 200);
}

const execute = (service: WorkflowService): Route => ({
  method: "POST",
  path: "/starts/{start}",
  async handle(request, context) {
    let start;
    try {
      start = chooseStart(service.offer, context.params.start);
    } catch (error) {
      return refuseInJson({ ...refusalOf(service, error), status: 404 });
    }
    const body = fieldsOf(await context.readJson(), ["input", "thread", "metadata"]);
    const { executionId } = await service.begin(context.client, {
      ...(body as Pick<NewRun, "input" | "thread" | "metadata">),
      start,
      idempotencyKey: request.headers.get("idempotency-key") ?? undefined,
      refusesReuse: true,
    });
    return runResponse(service, request, context, executionId);
  },
});

const status = (service: WorkflowService): Route => ({
  method: "GET",
  path: "/runs/{run}",
  handle: async (_request, { client, params: { run = "" } }) =>
    jsonResponse(await service.status(client, run)),
});

const events = (service: WorkflowService): Route => ({
  method: "GET",
  path: "/runs/{run}/events",
  async handle(request, { client, params: { run = "" } }) {
    const until = queryOf(request, "until") ?? "end";
    if (until !== "end" && until !== "rest") throw badRequest("`until` must be end or rest.");
    // An EventSource that reconnects keeps its URL, so the header is the newer of the two.
    const after = request.headers.get("last-event-id") || queryOf(request, "after");
    const { status } = await service.status(client, run);
    const events = await service.events(client, run, { after, until });
    if (status === "running" || status === "paused") return eventsResponse(service, events, request.signal);
    // Only a 204 keeps an EventSource from reconnecting for ever.
    const first = await events.next();
    if (first.done) return new Response(null, { status: 204, headers: { "cache-control": "no-store" } });
    return eventsResponse(service, events, request.signal, {}, first.value);
  },
});

const resume = (service: WorkflowService): Route => ({
  method: "POST",
  path: "/runs/{run}/resume",
  async handle(request, context) {
    const { run = "" } = context.params;
    const fields = ["pauseId", "approved", "reason", "overrideArguments", "reply", "answer"];
    const answer = fieldsOf(await context.readJson(), fields) as Answer;
    const { cursor } = await service.answer(context.client, run, answer);
    // One who answers for a role learns nothing of the run.
    if (cursor === undefined) return new Response(null, { status: 204 });
    return runResponse(service, request, context, run, cursor);
  },
});

const cancel = (service: WorkflowService): Route => ({
  method: "POST",
  path: "/runs/{run}/cancel",
  handle: async (_request, { client, params: { run = "" } }) =>
    jsonResponse(await service.cancel(client, run)),
});

const latestRun = (service: WorkflowService): Route => ({
  method: "GET",
  path: "/threads/{thread}/run",
  async handle(_request, { client, baseUrl, params: { thread = "" } }) {
    const run = await service.latestOn(client, thread);
    return jsonResponse(await service.status(client, run), 200, runHeaders(baseUrl, run));
  },
});

const pauses = (service: WorkflowService): Route => ({
  method: "GET",
  path: "/pauses",
  async handle(request, { client }) {
    const [role, cursor, limit] = ["role", "cursor", "limit"].map((name) => queryOf(request, name));
    const page = { role, cursor, limit: limit === undefined ? undefined : Number(limit) };
    return jsonResponse(await service.pauses(client, page));
  },
});
