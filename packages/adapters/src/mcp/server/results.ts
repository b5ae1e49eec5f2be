import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { type Offer, type Problem, type RunRef, type RunStatus, shownPause } from "../../serving/index.js";

export interface Outcome {
  readonly run: RunStatus;
  /** The call was to bring the run to a finish, so a run that failed is the call's failure. */
  readonly wasDriven: boolean;
}

/** The text repeats the structured content, for clients that show a model only that. */
export function resultOf(offer: Offer, { run, wasDriven }: Outcome): CallToolResult {
  const { executionId, thread, status, finish, output, pauses, error } = run;
  const asked = pauses.length > 0 ? pauses.map((pause) => shownPause(offer, pause)) : undefined;
  const json = JSON.stringify({ executionId, thread, status, finish, output, pauses: asked, error });
  return {
    content: [json, ...adviceOn(run)].map((text) => ({ type: "text", text })),
    structuredContent: JSON.parse(json) as Record<string, unknown>,
    ...(wasDriven && (status === "failed" || status === "cancelled") && { isError: true }),
  };
}

/** `run` is the one that the call had begun or resumed, which goes on. */
export function refusalOf({ code, message }: Problem, run: RunRef | undefined): CallToolResult {
  const more = run ? ` Ask get_workflow_status about the run ${run.executionId}.` : "";
  return { content: [{ type: "text", text: `${code}: ${message}${more}` }], isError: true };
}

function adviceOn({ status, pauses }: RunStatus): string[] {
  if (status === "running") return ["The run goes on. get_workflow_status says how it stands."];
  return pauses.map(({ kind, role, summary }) => {
    if (role !== undefined) return `The run waits for the role "${role}". Ask get_workflow_status later.`;
    return kind === "approval"
      ? `The run waits for the user's approval of ${summary}. Ask them, and give their decision to resume_workflow.`
      : `The run asks ${summary}. Give the answer to resume_workflow.`;
  });
}
