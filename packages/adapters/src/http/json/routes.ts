import { jsonResponse } from "@agboss/agentcompose";
import { type HealthReport, HealthStatus } from "@agboss/runtime";
import type { Binding } from "../binding.js";

/** JSON over HTTP, with server-sent events. */
export const jsonBinding: Binding = {
  name: "json",
  bind: ({ service }) => ({
    routes: [
      {
        method: "GET",
        path: "/health/live",
        isPublic: true,
        handle: () => health(service.app.checkLiveness()),
      },
      {
        method: "GET",
        path: "/health/ready",
        isPublic: true,
        handle: () => health(service.app.checkReadiness()),
      },
    ],
  }),
};

/** Anyone may ask, so the components and their reasons are left out. */
async function health(report: Promise<HealthReport>): Promise<Response> {
  const { status } = await report;
  return jsonResponse({ status }, status === HealthStatus.Unhealthy ? 503 : 200);
}
