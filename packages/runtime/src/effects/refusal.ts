import { type FailedEntry, type JournalEntry, type RefuseEffect, valueAt } from "@agboss/core";
import type { AgbossError } from "../errors/agboss-error.js";
import {
  AgentFailedError,
  LimitExceededError,
  QualityGateError,
  QuorumNotReachedError,
  StepFailedError,
  StepsLimitExceededError,
  VisitsLimitExceededError,
} from "../errors/step-errors.js";
import { type OpenReply, rejectionsIn } from "./agent-turn.js";

const MOST_FAILURES_SHOWN = 5;

/** The error for something that the interpreter refused to do. */
export function errorFor({ node, refusal }: RefuseEffect, journal: readonly JournalEntry[]): AgbossError {
  const options = { node };
  switch (refusal.rule) {
    case "visits":
      return new VisitsLimitExceededError(
        `"${node}" has had all its visits: \`maxVisits\` is ${refusal.limit}.`,
        options,
      );
    case "steps":
      return new StepsLimitExceededError(
        `"${node}" would go past the workflow's step limit of ${refusal.limit}.`,
        options,
      );
    case "toolCalls":
      return new LimitExceededError(
        `The agent "${node}" asked for more tool calls than its \`maxToolCalls\` of ${refusal.limit}.`,
        options,
      );
    case "modelCalls":
      return new LimitExceededError(
        `The agent "${node}" has no answer after its \`maxModelCalls\` of ${refusal.limit}.`,
        options,
      );
    case "invalidAnswers": {
      const { objection = "" } = valueAt(journal, refusal.lastReply) as OpenReply;
      return new AgentFailedError(
        `The agent "${node}" gave no valid answer in ${refusal.attempts} tries. The last was told: ${objection}`,
        options,
      );
    }
    case "judges":
      return new QualityGateError(rejectionsIn(journal, refusal.verdicts), options);
    case "tooManyItems": {
      const message = `"${node}" got ${refusal.count} items, and its \`maxItems\` is ${refusal.limit}. Raise the limit, or set \`overflow: "truncate"\`.`;
      return new LimitExceededError(message, options, "launch.too-many-items");
    }
    case "quorum": {
      const why = refusal.deadline !== undefined ? "its deadline passed" : "too few branches are left";
      const messages = refusal.failures.map((entry) => (journal[entry] as FailedEntry).error.message);
      const shown = [...new Set(messages)].slice(0, MOST_FAILURES_SHOWN).map((message) => `\n- ${message}`);
      return new QuorumNotReachedError(
        `"${node}" has ${refusal.accepted} of the ${refusal.needed} answers that it needs, and ${why}.${shown.join("")}`,
        options,
      );
    }
    case "absentInput":
      return new StepFailedError(
        `"${node}" was reached without its input ${refusal.field}, through a handler of a limit error that user code threw.`,
        options,
      );
  }
}

/** The entries that would make a retry meet the same refusal. */
export function causesOf({ refusal }: RefuseEffect): Pick<FailedEntry, "causes"> {
  if (refusal.rule === "judges") return { causes: [refusal.lastReply, ...refusal.verdicts] };
  if ("lastReply" in refusal) return { causes: [refusal.lastReply] };
  if (refusal.rule !== "quorum") return {};
  return { causes: [...refusal.failures, ...(refusal.deadline === undefined ? [] : [refusal.deadline])] };
}
