import { JsonError, jsonResponse } from "@agboss/agentcompose";
import type { ProblemKind, WorkflowService } from "../serving/index.js";
import type { Refusal } from "./protocol.js";

const STATUSES: Readonly<Record<ProblemKind, number>> = {
  invalid: 400,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  limit: 429,
  internal: 500,
  unavailable: 503,
};

export const UNAUTHENTICATED: Refusal = {
  kind: "unauthenticated",
  status: 401,
  code: "serve.unauthenticated",
  message: "The request has no credential that this server accepts.",
};

export const NO_ROUTE: Refusal = {
  kind: "not-found",
  status: 404,
  code: "serve.no-route",
  message: "Nothing is served at this path. `openapi.json` lists the routes.",
};

export function wrongMethod(allowed: string): Refusal {
  return { kind: "method", status: 405, code: "serve.no-route", message: `This path takes ${allowed}.` };
}

export function foreign(message: string): Refusal {
  return { kind: "foreign", status: 403, code: "serve.foreign", message };
}

export function refusalOf(service: WorkflowService, error: unknown): Refusal {
  if (error instanceof JsonError) {
    return { kind: error.reason, status: error.status, code: "serve.bad-request", message: error.message };
  }
  const problem = service.problemOf(error);
  return { ...problem, status: STATUSES[problem.kind] };
}

/** The form of a refusal unless a binding has its own. */
export function refuseInJson({ status, code, message, issues }: Refusal): Response {
  return jsonResponse({ error: { code, message, issues } }, status);
}
