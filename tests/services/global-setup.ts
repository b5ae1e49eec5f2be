import type { TestProject } from "vitest/node";
import { startServer } from "./postgres-server.js";
import { startTemporal } from "./temporal-server.js";

declare module "vitest" {
  interface ProvidedContext {
    /** The server that the tests share, as its superuser. */
    postgresUrl: string;
    /** The Temporal server that the tests share. Each takes a task queue of its own. */
    temporalAddress: string;
  }
}

export default async function setup(project: TestProject) {
  const postgres = await startServer();
  const temporal = await startTemporal().catch(async (error: unknown) => {
    await postgres.remove();
    throw error;
  });
  project.provide("postgresUrl", postgres.url);
  project.provide("temporalAddress", temporal.address);
  return async () => {
    await Promise.all([postgres.remove(), temporal.remove()]);
  };
}
