import { AgbossError } from "../errors/agboss-error.js";
import type { Usage } from "./chat-model.js";

export type ModelErrorCode = `model.${string}`;

export interface ModelCallErrorOptions {
  readonly cause?: unknown;
  readonly status?: number | undefined;
  readonly usage?: Usage | undefined;
  /** By default, whether there is a status or a usage. */
  readonly contacted?: boolean | undefined;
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

  constructor(code: ModelErrorCode, message: string, options: ModelCallErrorOptions = {}) {
    super(code, message, options.cause === undefined ? undefined : { cause: options.cause });
    this.status = options.status;
    this.usage = options.usage;
    this.contacted = options.contacted ?? (options.status !== undefined || options.usage !== undefined);
  }
}
