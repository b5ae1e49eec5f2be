import { createWorkflow } from "@mastra/core/workflows";
import { z } from "zod";
import { Count, increment, resultOf } from "./workflow.js";

export function open({ size }) {
  const workflow = createWorkflow({
    id: "fan-out",
    inputSchema: z.array(Count),
    outputSchema: z.array(Count),
  })
    .foreach(increment("step"), { concurrency: size })
    .commit();
  return { run: (items) => resultOf(workflow, items) };
}
