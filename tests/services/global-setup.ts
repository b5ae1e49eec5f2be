import type { TestProject } from "vitest/node";
import { startServer } from "./postgres-server.js";

declare module "vitest" {
  interface ProvidedContext {
    /** The server that the tests share, as its superuser. */
    postgresUrl: string;
  }
}

export default async function setup(project: TestProject) {
  const server = await startServer();
  project.provide("postgresUrl", server.url);
  return server.remove;
}
