import type { RecordedError } from "@agboss/core";
import { AgbossError } from "../errors/agboss-error.js";
import { WorkflowCancelledError } from "../errors/app-errors.js";
import { PauseExpiredError } from "../errors/pause-errors.js";
import * as steps from "../errors/step-errors.js";
import { ModelCostError } from "../models/model-errors.js";

export function recordOf(error: AgbossError): RecordedError {
  const { code, message, node } = error as AgbossError & { readonly node?: string };
  return { code, message, ...(node !== undefined && { node }) };
}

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
  ModelCostError,
  PauseExpiredError,
  WorkflowCancelledError,
];

/** The error of a failure that another process recorded. It has its class and its message, but no `cause`. */
export function revive({ code, message, node }: RecordedError): AgbossError {
  const make = (type: new (message: string, options: steps.StepErrorOptions) => AgbossError): AgbossError =>
    new type(message, { node });
  return CLASSES.map(make).find((error) => error.code === code) ?? new AgbossError(code, message);
}
