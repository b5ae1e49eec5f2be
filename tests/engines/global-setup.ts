import type { TestProject } from "vitest/node";
import { startTemporal } from "../services/temporal-server.js";

declare module "vitest" {
  interface ProvidedContext {
    /** Only the `temporal` project has it. */
    engineAddress?: string;
  }
}

export default async function setup(project: TestProject) {
  const config = {
    // Every test has a task queue of its own, and each partition of one costs the server as much again.
    "matching.numTaskqueueReadPartitions": 1,
    "matching.numTaskqueueWritePartitions": 1,
    // Otherwise a step that is on its way to a closing worker is dropped, and waits for its heartbeat timeout.
    "frontend.enableCancelWorkerPollsOnShutdown": true,
  };
  const server = await startTemporal({ config });
  project.provide("engineAddress", server.address);
  return server.remove;
}
