import { Mastra } from "@mastra/core";
import { LibSQLStore } from "@mastra/libsql";
import { chainWorkflow, resultOf } from "./workflow.js";

export function open({ size, hasText, path }) {
  // This store sets `synchronous = NORMAL` itself.
  const storage = new LibSQLStore({ id: "bench", url: `file:${path}` });
  const mastra = new Mastra({
    storage,
    logger: false,
    workflows: { chain: chainWorkflow({ size, hasText }) },
  });
  const workflow = mastra.getWorkflow("chain");
  let runId;
  return {
    run: (input) => resultOf(workflow, input, { runId: (runId = crypto.randomUUID()) }),
    readBack: async () => (await workflow.getWorkflowRunById(runId)).result,
  };
}
