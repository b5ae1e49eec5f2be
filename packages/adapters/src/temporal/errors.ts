import { AgbossError, loadPeer, messageOf } from "@agboss/runtime";
import type { Settings } from "./settings.js";

/** gRPC's PERMISSION_DENIED and UNAUTHENTICATED. */
const REFUSALS = [7, 16];
const FOR_CALLERS = "npm install @temporalio/client";
const FOR_WORKERS = `${FOR_CALLERS} @temporalio/worker @temporalio/workflow @temporalio/activity`;

/** Loads one of Temporal's packages, which are optional peers. */
export function peer<Module>(name: "client" | "worker", load: () => Promise<Module>): Promise<Module> {
  // A worker's app asks for the client first, so that message names the rest too.
  const message =
    name === "client"
      ? `provideTemporal needs Temporal's SDK. Run \`${FOR_CALLERS}\`, or for a worker \`${FOR_WORKERS}\`.`
      : `A worker needs Temporal's SDK. Run \`${FOR_WORKERS}\`.`;
  return loadPeer(load, (cause) => new AgbossError("temporal.missing-sdk", message, { cause }));
}

/** It has no `cause`, whose call metadata would hold the API key. `then` says what became of the caller's work. */
export function unreachable({ connection, namespace }: Settings, failure: unknown, then = ""): AgbossError {
  if (failure instanceof AgbossError) return new AgbossError(failure.code, failure.message + then);
  let root = failure as { readonly cause?: unknown; readonly code?: unknown; readonly details?: unknown };
  while (root.cause instanceof Error) root = root.cause;
  const said = typeof root.details === "string" ? root.details : messageOf(root);
  // gRPC adds the time, and an empty note.
  const reason = withoutKey(connection, said)
    .replace(/\s*\(\d{4}-[\d:.TZ-]+\)|Resolution note:.*/gs, "")
    .replace(/[.\s]+$/, "");
  const server = `The Temporal server at ${connection.address}`;
  const message = REFUSALS.includes(Number(root.code))
    ? `${server} refused this app (${reason}). Check \`apiKey\`, \`tls\` and \`namespace\` of provideTemporal.`
    : /namespace .* not found/i.test(said)
      ? `${server} has no namespace "${namespace}". Create it, or set \`namespace\` of provideTemporal.`
      : `${server} cannot be reached (${reason}). Start it, or check \`address\` and \`tls\` of provideTemporal.`;
  return new AgbossError("temporal.unreachable", message + then);
}

/** A server or a proxy may repeat the key that it refuses. */
export function withoutKey({ apiKey }: Settings["connection"], text: string): string {
  return apiKey ? text.replaceAll(apiKey, "***") : text;
}

export function otherStore({ taskQueue }: Settings, executionId: string): AgbossError {
  return new AgbossError(
    "temporal.no-store",
    `A worker on the task queue "${taskQueue}" does not have the run ${executionId} in its store. ` +
      "Unless the run was erased, apps with different stores share that queue: give each store a `taskQueue` of its own.",
  );
}

export function noWorker({ taskQueue, namespace }: Settings, then = ""): AgbossError {
  return new AgbossError(
    "temporal.no-worker",
    `No worker polls the task queue "${taskQueue}" in the namespace "${namespace}". Start one with \`agboss worker\`.${then}`,
  );
}
