import type { TestProject } from "vitest/node";
import { startTemporal } from "../services/temporal-server.js";

declare module "vitest" {
  interface ProvidedContext {
    /** Only the `temporal` project has it. */
    engineAddress?: string;
  }
}

export default async function setup(project: TestProject) {
  // Every test has a task queue of its own, and each partition of one costs the server as much again.
  const config = { "matching.numTaskqueueReadPartitions": 1, "matching.numTaskqueueWritePartitions": 1 };
  const server = await startTemporal({ config });
  project.provide("engineAddress", server.address);
  return server.remove;
}
