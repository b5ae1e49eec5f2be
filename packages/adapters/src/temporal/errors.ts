import { AgbossError, messageOf } from "@agboss/runtime";
import type { Settings } from "./settings.js";

/** gRPC's PERMISSION_DENIED and UNAUTHENTICATED. */
const REFUSALS = [7, 16];

/** Loads one of Temporal's packages, which are optional peers. */
export async function peer<Module>(name: "client" | "worker", load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    const names = name === "client" ? ["client"] : ["client", "worker", "workflow", "activity"];
    throw new AgbossError(
      "temporal.missing-sdk",
      `${name === "client" ? "provideTemporal" : "A worker"} needs Temporal's SDK. ` +
        `Run: npm install ${names.map((one) => `@temporalio/${one}`).join(" ")}`,
      { cause },
    );
  }
}

/** It has no `cause`, whose call metadata would hold the API key. `then` says what became of the caller's work. */
export function unreachable({ connection, namespace }: Settings, failure: unknown, then = ""): AgbossError {
  let root = failure as { readonly cause?: unknown; readonly code?: unknown; readonly details?: unknown };
  while (root.cause instanceof Error) root = root.cause;
  const said = typeof root.details === "string" ? root.details : messageOf(root);
  const reason = (connection.apiKey ? said.replaceAll(connection.apiKey, "***") : said).replace(
    /[.\s]+$/,
    "",
  );
  const server = `The Temporal server at ${connection.address}`;
  const message = REFUSALS.includes(Number(root.code))
    ? `${server} refused this app (${reason}). Check \`apiKey\`, \`tls\` and \`namespace\` of provideTemporal.`
    : /namespace .* not found/i.test(said)
      ? `${server} has no namespace "${namespace}". Create it, or set \`namespace\` of provideTemporal.`
      : `${server} cannot be reached (${reason}). Start it, or check \`address\` and \`tls\` of provideTemporal.`;
  return new AgbossError("temporal.unreachable", message + then);
}

export function noWorker({ taskQueue, namespace }: Settings, then = ""): AgbossError {
  return new AgbossError(
    "temporal.no-worker",
    `No worker polls the task queue "${taskQueue}" in the namespace "${namespace}". Start one with \`agboss worker\`.${then}`,
  );
}
