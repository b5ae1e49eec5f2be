import type { JsonSchema } from "@agboss/core";
import type { Offer, OfferedStart } from "../../serving/index.js";
import type { AuthScheme } from "../authentication.js";
import { closed, keyOf, object, ref, schemasOf, TEXT } from "./schemas.js";

const json = (schema: JsonSchema): object => ({ "application/json": { schema } });
const gives = (description: string, schema: JsonSchema): object => ({ description, content: json(schema) });
const takes = (schema: JsonSchema): object => ({ required: true, content: json(schema) });

function parameter(place: string, name: string, description: string, schema: JsonSchema = TEXT): object {
  return { name, in: place, required: place === "path", description, schema };
}

const RUN = parameter("path", "run", "The run's `executionId`.");
const PREFER = parameter("header", "Prefer", "With `respond-async`, the request does not wait for the run.");
const EVENTS = {
  "text/event-stream": { schema: { ...TEXT, description: "Each event is JSON, and its id is its cursor." } },
};
const REFUSAL = { default: gives("The request is refused.", ref("Refusal")) };

/** The JSON routes in OpenAPI 3.1, but for `servers`. */
export function openApiOf(offer: Offer, authSchemes: readonly AuthScheme[]): object {
  const schemes = authSchemes.map((one): [string, object] =>
    one.type === "bearer"
      ? ["bearer", { type: "http", scheme: "bearer" }]
      : [keyOf(one.header), { type: "apiKey", in: "header", name: one.header }],
  );
  return {
    openapi: "3.1.0",
    info: { title: offer.name, version: offer.version, description: offer.description },
    security: schemes.map(([name]) => ({ [name]: [] })),
    paths: {
      ...Object.fromEntries(
        offer.starts.map((start) => [`/starts/${encodeURIComponent(start.name)}`, { post: execute(start) }]),
      ),
      ...RUN_PATHS,
      "/health/live": { get: health("checkLiveness", "Whether the process is sound") },
      "/health/ready": { get: health("checkReadiness", "Whether it can serve") },
    },
    components: { schemas: schemasOf(offer), securitySchemes: Object.fromEntries(schemes) },
  };
}

function execute({ name, description, workflow }: OfferedStart): object {
  const optional = {
    thread: { ...TEXT, description: "The conversation to continue, or to begin." },
    metadata: { type: "object", additionalProperties: TEXT },
  };
  return {
    operationId: `start.${name}`,
    summary: description,
    parameters: [
      PREFER,
      parameter("header", "Idempotency-Key", "A repeat gives the first run. Not with `thread`."),
    ],
    requestBody: takes(closed(object({ input: ref(keyOf("input", name)) }, optional))),
    responses: runResponses(ref(keyOf("run", workflow))),
  };
}

function runResponses(run: JsonSchema): object {
  const headers = {
    Location: { description: "Where the run's status is.", schema: TEXT },
    "Agboss-Execution-Id": { description: "The run's id, percent-encoded.", schema: TEXT },
  };
  return {
    200: {
      description: "The run once it has paused or ended, or its events until then. The headers come at once.",
      headers,
      content: { ...json(run), ...EVENTS },
    },
    202: { ...gives("The run as it stands.", run), headers },
    ...REFUSAL,
  };
}

function health(operationId: string, summary: string): object {
  const responses = { 200: gives("Yes.", ref("Health")), 503: gives("No.", ref("Health")) };
  return { operationId, summary, security: [], responses };
}

const RUN_PATHS = {
  "/runs/{run}": {
    get: {
      operationId: "getRun",
      summary: "How a run stands",
      parameters: [RUN],
      responses: { 200: gives("The run.", ref("Run")), ...REFUSAL },
    },
  },
  "/runs/{run}/events": {
    get: {
      operationId: "watchRun",
      summary: "A run's events",
      parameters: [
        RUN,
        parameter("header", "Last-Event-ID", "The cursor of the last event that was seen."),
        parameter("query", "after", "The same, where no header can be set."),
        parameter("query", "until", "`rest` also stops at a pause.", {
          enum: ["end", "rest"],
          default: "end",
        }),
      ],
      responses: {
        200: { description: "The events.", content: EVENTS },
        204: { description: "The run has ended, and no event follows the cursor." },
        ...REFUSAL,
      },
    },
  },
  "/runs/{run}/resume": {
    post: {
      operationId: "resumeRun",
      summary: "Answers a pause",
      parameters: [RUN, PREFER],
      requestBody: takes(ref("Answer")),
      responses: { ...runResponses(ref("Run")), 204: { description: "The answer for a role is stored." } },
    },
  },
  "/runs/{run}/cancel": {
    post: {
      operationId: "cancelRun",
      summary: "Cancels a run",
      parameters: [RUN],
      responses: {
        200: gives("False if it had ended.", object({ cancelled: { type: "boolean" } })),
        ...REFUSAL,
      },
    },
  },
  "/threads/{thread}/run": {
    get: {
      operationId: "getLatestRun",
      summary: "How a thread's latest run stands",
      parameters: [parameter("path", "thread", "One of the caller's threads.")],
      responses: { 200: gives("The run.", ref("Run")), ...REFUSAL },
    },
  },
  "/pauses": {
    get: {
      operationId: "listPauses",
      summary: "The pauses that the caller has to answer",
      parameters: [
        parameter("query", "role", "A role that the caller holds. Without it, the pauses of their own runs."),
        parameter("query", "limit", "The most on a page.", {
          type: "integer",
          minimum: 1,
          maximum: 1000,
          default: 50,
        }),
        parameter("query", "cursor", "The `next` of the page before."),
      ],
      responses: { 200: gives("A page.", ref("Pauses")), ...REFUSAL },
    },
  },
};
