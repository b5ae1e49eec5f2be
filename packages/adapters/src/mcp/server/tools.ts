import { checkId, checkOptionKeys, invalid } from "@agboss/runtime";
import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { aliasesOf, type Offer, type OfferedStart } from "../../serving/index.js";
import type { Call } from "./call.js";
import type { Outcome } from "./results.js";
import { argumentsSchemaOf, isWrapped, runSchemaOf } from "./schemas.js";

type Arguments = Readonly<Record<string, unknown>>;

export interface ServedTool {
  readonly listing: Tool;
  run(args: Arguments, call: Call): Promise<Outcome>;
}

/** Models take 64 characters, and a name that is taken needs room for a number. */
const MAX_NAME_LENGTH = 60;

export function toolsOf(offer: Offer): ReadonlyMap<string, ServedTool> {
  const reserved = RUN_TOOLS.map(({ listing }) => listing.name);
  const clean = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, MAX_NAME_LENGTH);
  const starts = [...aliasesOf(offer, clean, reserved)].map(([name, start]) => startTool(name, start));
  return new Map([...starts, ...RUN_TOOLS].map((tool) => [tool.listing.name, tool]));
}

function startTool(name: string, start: OfferedStart): ServedTool {
  return {
    listing: {
      name,
      description: start.description,
      inputSchema: argumentsSchemaOf(start) as Tool["inputSchema"],
      outputSchema: runSchemaOf(start.finishes) as Tool["outputSchema"],
    },
    run(args, call) {
      const { thread, idempotencyKey, ...fields } = args;
      if (isWrapped(start)) checkOptionKeys(name, args, ["input", "thread", "idempotencyKey"]);
      if (thread !== undefined) checkId("`thread`", thread);
      if (idempotencyKey !== undefined) checkId("`idempotencyKey`", idempotencyKey);
      const input = isWrapped(start) ? fields.input : fields;
      // A model may well use one key for all its calls.
      return call.begin({ start, input, thread, idempotencyKey, refusesReuse: true });
    },
  };
}

/** A tool that takes a run's id and these further arguments. */
function runTool(
  listing: Pick<Tool, "name" | "description" | "annotations">,
  { properties: more = {}, required = [] }: Partial<Tool["inputSchema"]>,
  run: (executionId: string, args: Arguments, call: Call) => Promise<Outcome>,
): ServedTool {
  const properties = { executionId: { type: "string", description: "From an earlier result." }, ...more };
  return {
    listing: {
      ...listing,
      inputSchema: {
        type: "object",
        properties,
        required: ["executionId", ...required],
        additionalProperties: false,
      },
      outputSchema: runSchemaOf() as Tool["outputSchema"],
    },
    run(args, call) {
      checkOptionKeys(listing.name, args, Object.keys(properties));
      const { executionId, ...rest } = args;
      checkId("`executionId`", executionId);
      return run(executionId, rest, call);
    },
  };
}

const RUN_TOOLS: readonly ServedTool[] = [
  runTool(
    {
      name: "resume_workflow",
      description:
        "Answers what a paused run asks, and waits for the run. An approval is the user's to give: show them what is asked, and pass on their decision.",
      annotations: { destructiveHint: true },
    },
    {
      required: ["pauseId"],
      properties: {
        pauseId: { type: "string", description: "The pause that is answered." },
        approved: { type: "boolean", description: "For an approval, the user's decision." },
        reason: { type: "string", description: "With a rejection, why." },
        answer: { type: "object", description: "For a question, what fits its `answerSchema`." },
      },
    },
    (executionId, { pauseId, approved, reason, answer }, call) => {
      checkId("`pauseId`", pauseId);
      if (typeof approved === "boolean" && answer === undefined) {
        return call.resume(executionId, { pauseId, approved, reason: reason as string | undefined });
      }
      if (typeof answer === "object" && answer !== null && approved === undefined) {
        return call.resume(executionId, { pauseId, answer });
      }
      throw invalid("The answer", "either `approved`, which is true or false, or an object as `answer`");
    },
  ),
  runTool(
    {
      name: "get_workflow_status",
      description: "Says how a run stands: what it asks, its output or its error.",
      annotations: { readOnlyHint: true },
    },
    {
      properties: {
        wait: { type: "boolean", description: "If the run is running, wait until it pauses or ends." },
      },
    },
    (executionId, { wait = false }, call) => {
      if (typeof wait !== "boolean") throw invalid("`wait`", "true or false");
      return call.status(executionId, wait);
    },
  ),
  runTool(
    {
      name: "cancel_workflow",
      description: "Cancels a run that is running or paused. Steps that have an undo are undone.",
      annotations: { destructiveHint: true, idempotentHint: true },
    },
    {},
    (executionId, _args, call) => call.cancel(executionId),
  ),
];
