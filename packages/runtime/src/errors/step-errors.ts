import { BudgetScope } from "../authoring/budgets.js";
import { type Usd, usd } from "../units/units.js";
import { AgbossError } from "./agboss-error.js";

export interface StepErrorOptions {
  readonly cause?: unknown;
  readonly node?: string;
}

/** A step failed. What its code threw is the `cause`, and `.onError` can name that class too. */
export class StepFailedError extends AgbossError {
  override name = "StepFailedError";
  readonly node: string | undefined;

  constructor(message: string, options: StepErrorOptions = {}, code = "step.failed") {
    super(code, message, options);
    this.node = options.node;
  }
}

export class ActionFailedError extends StepFailedError {
  override name = "ActionFailedError";

  constructor(message: string, options?: StepErrorOptions) {
    super(message, options, "step.action");
  }
}

export class AgentFailedError extends StepFailedError {
  override name = "AgentFailedError";

  constructor(message: string, options?: StepErrorOptions, code = "step.agent") {
    super(message, options, code);
  }
}

/** Why a judge sent an answer back. */
export interface Rejection {
  readonly judge: string;
  readonly reason: string;
}

/** The judges turned down an agent's last allowed answer. */
export class QualityGateError extends AgentFailedError {
  override name = "QualityGateError";

  constructor(
    readonly rejections: readonly Rejection[],
    options: StepErrorOptions = {},
  ) {
    const reasons = rejections.map(({ judge, reason }) => `\n- [${judge}] ${reason}`).join("");
    super(
      `The judges of "${options.node ?? ""}" accepted none of its answers. Of the last they said:${reasons}`,
      options,
      "step.agent.quality-gate",
    );
  }
}

export class RouterFailedError extends StepFailedError {
  override name = "RouterFailedError";

  constructor(message: string, options?: StepErrorOptions, code = "step.router") {
    super(message, options, code);
  }
}

/** A router's model answered with none of its routes. */
export class RouterDecisionError extends RouterFailedError {
  override name = "RouterDecisionError";

  constructor(message: string, options?: StepErrorOptions) {
    super(message, options, "step.router.invalid-decision");
  }
}

export class QuorumNotReachedError extends StepFailedError {
  override name = "QuorumNotReachedError";

  constructor(message: string, options?: StepErrorOptions) {
    super(message, options, "step.quorum");
  }
}

/** The cause of an action's failure when a try outlasts its `timeout`. */
export class StepTimeoutError extends AgbossError {
  override name = "StepTimeoutError";

  constructor(message: string) {
    super("step.timeout", message);
  }
}

/** A limit refused a step, a call or a launch before it did anything. */
export class LimitExceededError extends AgbossError {
  override name = "LimitExceededError";
  readonly node: string | undefined;

  constructor(message: string, options: StepErrorOptions = {}, code = "limit") {
    super(code, message, options);
    this.node = options.node;
  }
}

export class VisitsLimitExceededError extends LimitExceededError {
  override name = "VisitsLimitExceededError";

  constructor(message: string, options?: StepErrorOptions) {
    super(message, options, "limit.visits");
  }
}

export class StepsLimitExceededError extends LimitExceededError {
  override name = "StepsLimitExceededError";

  constructor(message: string, options?: StepErrorOptions) {
    super(message, options, "limit.steps");
  }
}

export interface BudgetRefusal {
  /** The budget's name, or the workflow's for its `perRun.cost`. */
  readonly budget: string;
  readonly scope: BudgetScope;
  /** The execution's id, the tenant's id or the application's name. */
  readonly key: string;
  readonly maxSpend: Usd;
  readonly spent: Usd;
}

export class BudgetExceededError extends LimitExceededError {
  override name = "BudgetExceededError";
  readonly budget: string;
  readonly scope: BudgetScope;
  readonly key: string;
  readonly maxSpend: Usd;
  readonly spent: Usd;

  constructor(message: string, options: StepErrorOptions & Partial<BudgetRefusal> = {}) {
    super(message, options, "limit.budget");
    // An older journal holds only the message.
    this.budget = options.budget ?? "";
    this.scope = options.scope ?? BudgetScope.Execution;
    this.key = options.key ?? "";
    this.maxSpend = options.maxSpend ?? usd(0);
    this.spent = options.spent ?? usd(0);
  }
}
