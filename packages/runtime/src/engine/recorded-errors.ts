import type { RecordedError } from "@agboss/core";
import { copy } from "../dto/copy.js";
import { AgbossError } from "../errors/agboss-error.js";
import { WorkflowCancelledError } from "../errors/app-errors.js";
import { GuardFailedError, type GuardrailBlock, GuardrailBlockedError } from "../errors/guard-errors.js";
import { CompactionError } from "../errors/memory-errors.js";
import { PauseExpiredError } from "../errors/pause-errors.js";
import { PiiDetectionFailedError, PiiRefusedError } from "../errors/pii-errors.js";
import * as steps from "../errors/step-errors.js";
import { ModelCostError } from "../models/model-errors.js";

export function recordOf(error: AgbossError): RecordedError {
  const { code, message, node } = error as AgbossError & { readonly node?: string };
  const details = detailsOf(error);
  return { code, message, ...(node !== undefined && { node }), ...(details && { details }) };
}

function detailsOf(error: AgbossError): RecordedError["details"] {
  if (error instanceof steps.QualityGateError) return { rejections: copy(error.rejections) };
  if (error instanceof steps.BudgetExceededError) {
    const { budget, scope, key, maxSpend, spent } = error;
    return { budget, scope, key, maxSpend: { ...maxSpend }, spent: { ...spent } };
  }
  if (!(error instanceof GuardrailBlockedError)) return undefined;
  const { guard, key, probability, threshold } = error;
  return { guard, key, probability, threshold };
}

/** The classes that are made from their details, by code. */
const DETAILED: Readonly<Partial<Record<string, (recorded: RecordedError) => AgbossError>>> = {
  "step.agent.quality-gate": ({ details, node }) =>
    new steps.QualityGateError(copy(details?.rejections) as steps.Rejection[], { node }),
  "limit.budget": ({ details, message, node }) =>
    new steps.BudgetExceededError(message, { ...details, node }),
  "guardrail.blocked": ({ details, message, node }) =>
    new GuardrailBlockedError({ ...details, refusal: message } as GuardrailBlock, { node }),
};

const CLASSES = [
  steps.StepFailedError,
  steps.ActionFailedError,
  steps.AgentFailedError,
  steps.RouterFailedError,
  steps.RouterDecisionError,
  steps.QuorumNotReachedError,
  steps.LimitExceededError,
  steps.VisitsLimitExceededError,
  steps.StepsLimitExceededError,
  steps.BudgetExceededError,
  GuardFailedError,
  ModelCostError,
  CompactionError,
  PauseExpiredError,
  PiiRefusedError,
  PiiDetectionFailedError,
  WorkflowCancelledError,
];

/** The error of a failure that another process recorded. It has its class and its message, but no `cause`. */
export function revive(recorded: RecordedError): AgbossError {
  const { code, message, node, details } = recorded;
  const detailed = details && DETAILED[code]?.(recorded);
  if (detailed) return detailed;
  const make = (type: new (message: string, options: steps.StepErrorOptions) => AgbossError): AgbossError =>
    new type(message, { node });
  return CLASSES.map(make).find((error) => error.code === code) ?? new AgbossError(code, message);
}
