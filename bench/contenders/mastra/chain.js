import { chainWorkflow, resultOf } from "./workflow.js";

export function open({ size }) {
  const workflow = chainWorkflow({ size });
  return { run: (input) => resultOf(workflow, input) };
}
