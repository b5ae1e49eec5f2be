import { AgbossError } from "../errors/agboss-error.js";
import type { Duration } from "../units/units.js";
import type { Usage } from "./chat-model.js";

export type ModelErrorCode = `model.${string}`;

/** The failures that may pass, which a `RetryPolicy` can list and a circuit breaker counts. */
export const ModelFailure = {
  Timeout: "timeout",
  RateLimited: "rateLimited",
  ServerError: "serverError",
  NetworkError: "networkError",
} as const;
export type ModelFailure = (typeof ModelFailure)[keyof typeof ModelFailure];

export interface ModelCallErrorOptions {
  /** Set if another attempt may succeed. */
  readonly failure?: ModelFailure | undefined;
  /** The wait that the provider asked for. */
  readonly retryAfter?: Duration | undefined;
  readonly cause?: unknown;
  readonly status?: number | undefined;
  readonly usage?: Usage | undefined;
  /** By default, whether there is a status or a usage. */
  readonly contacted?: boolean | undefined;
}

/** A call under a cost limit turned out to have no cost, and is never counted as free. */
export class ModelCostError extends AgbossError {
  override name = "ModelCostError";

  constructor(message: string) {
    super("model.no-price", message);
  }
}

/** A model call that gave no usable reply. */
export class ModelCallError extends AgbossError {
  override name = "ModelCallError";

  /** The HTTP status of a response that was not a success. */
  readonly status: number | undefined;
  /** Set, if only to `{}`, when the provider may have billed the call. */
  readonly usage: Usage | undefined;
  /** Whether a request may have reached the provider. */
  readonly contacted: boolean;
  readonly failure: ModelFailure | undefined;
  readonly retryAfter: Duration | undefined;

  constructor(code: ModelErrorCode, message: string, options: ModelCallErrorOptions = {}) {
    super(code, message, options.cause === undefined ? undefined : { cause: options.cause });
    this.failure = options.failure;
    this.retryAfter = options.retryAfter;
    this.status = options.status;
    this.usage = options.usage;
    this.contacted = options.contacted ?? (options.status !== undefined || options.usage !== undefined);
  }
}

/** Text was asked of a model that only decides. Nothing was sent. */
export class ModelKindError extends ModelCallError {
  override name = "ModelKindError";

  constructor(message: string) {
    super("model.wrong-kind", message);
  }
}
