import { createStep, createWorkflow } from "@mastra/core/workflows";
import { z } from "zod";

export const Count = z.object({ count: z.int() });

export const increment = (id, execute = async ({ inputData }) => ({ count: inputData.count + 1 })) =>
  createStep({ id, inputSchema: Count, outputSchema: Count, execute });

const addLength = async ({ inputData, getInitData }) => ({
  count: inputData.count + 1 + getInitData().text.length,
});

/** Steps in a row, each adding one. With `hasText`, the last also adds the length of the input's text. */
export function chainWorkflow({ size, hasText }) {
  const inputSchema = hasText ? Count.extend({ text: z.string() }) : Count;
  let workflow = createWorkflow({ id: "chain", inputSchema, outputSchema: Count });
  for (let step = 1; step <= size; step++) {
    workflow = workflow.then(increment(`step${step}`, hasText && step === size ? addLength : undefined));
  }
  return workflow.commit();
}

export async function resultOf(workflow, inputData, options) {
  const run = await workflow.createRun(options);
  return (await run.start({ inputData })).result;
}
