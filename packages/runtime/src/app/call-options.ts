import { isRecord } from "@agboss/core";
import type { ApprovalDecision } from "../authoring/channels.js";
import type { AnyClass } from "../authoring/class.js";
import { AgbossError } from "../errors/agboss-error.js";
import { checkOptionKeys } from "../errors/option-keys.js";

/** A tenant's id, or its `ContextValues`. Only `execute` reads more than the id; a run keeps what it was given. */
export type Tenant =
  | string
  | {
      readonly tenantId?: string | undefined;
      readonly weight?: number | undefined;
      readonly [field: string]: unknown;
    };

/** Who asks. */
export interface Caller {
  /** A thread that has an owner is open to no other, and not to a call without one. */
  readonly owner?: string | undefined;
  /** `"default"` unless set. Each tenant has threads of its own. */
  readonly tenant?: Tenant | undefined;
}

export interface RetryOptions extends Caller {
  /** Handlers read it as `ctx.executionContext`. It is never stored or sent anywhere. */
  readonly executionContext?: unknown;
  /** Aborting it cancels the run: the steps in progress fail with `WorkflowCancelledError`. */
  readonly signal?: AbortSignal | undefined;
}

export interface ExecuteOptions extends RetryOptions {
  /** The conversation to continue, or to begin. Without it, the run gets a new one. */
  readonly thread?: string | undefined;
  /** Handlers read it as `ctx.run.metadata`. It is stored with the run. */
  readonly metadata?: Readonly<Record<string, string>> | undefined;
  /** The `ContextValues` of the application's `executionContext` class. They are stored with the run. */
  readonly execution?: object | undefined;
}

export interface ResumeOptions extends RetryOptions {
  /** In place of `owner`: who answers for a role. The caller has checked that they may. The journal records it. */
  readonly answeredBy?: string | undefined;
  /** With `answeredBy`: the only role whose pauses they may answer, by class or by name. */
  readonly role?: AnyClass | string | undefined;
}

export interface WatchOptions extends Caller {
  /** The `cursor` of the last event that was seen, or `"now"`. Without it, the run is read from its start. */
  readonly after?: string | undefined;
  /** Aborting it ends the reading, and not the run. */
  readonly signal?: AbortSignal | undefined;
}

export interface CancelOptions extends Caller {
  /** For the undo of a run that no process is running. */
  readonly executionContext?: unknown;
  /** Drops a run that today's code cannot replay, even if that leaves steps not undone. */
  readonly force?: boolean | undefined;
}

/** A decision on a tool call, an approver's words, or the answer to a question. One open pause needs no id. */
export type Answer = { readonly pauseId?: string | undefined } & (
  | (ApprovalDecision & { readonly reply?: never; readonly answer?: never })
  | { readonly reply: string; readonly approved?: never; readonly answer?: never }
  | { readonly answer: object; readonly approved?: never; readonly reply?: never }
);

export const DEFAULT_TENANT = "default";
const MAX_ID_LENGTH = 512;

/** Ids become keys in any store, so they hold nothing that a database would refuse or change. */
export function checkId(what: string, id: unknown): asserts id is string {
  if (typeof id === "string" && id !== "" && id.length <= MAX_ID_LENGTH && !/[\0\p{Surrogate}]/u.test(id)) {
    return;
  }
  throw invalid(what, `a string of 1 to ${MAX_ID_LENGTH} characters, without NUL or half a character`);
}

export function invalid(what: string, expected: string): AgbossError {
  return new AgbossError("option.invalid", `${what} must be ${expected}.`);
}

/** Checks the options of one of the app's methods, which takes `owner`, `tenant` and these. Gives the tenant's id. */
export function checkCall(method: string, options: object, more: readonly string[]): string {
  checkOptionKeys(method, options, [...more, "owner", "tenant"]);
  const given = options as Readonly<Record<string, unknown>>;
  const { tenant, signal, metadata, thread, owner, answeredBy, force, threads } = given;
  if (thread !== undefined) checkId(`\`thread\` of ${method}`, thread);
  if (owner !== undefined) checkId(`\`owner\` of ${method}`, owner);
  if (answeredBy !== undefined) checkId(`\`answeredBy\` of ${method}`, answeredBy);
  if (typeof (force ?? false) !== "boolean") throw invalid(`\`force\` of ${method}`, "true or false");
  if (typeof (threads ?? false) !== "boolean") throw invalid(`\`threads\` of ${method}`, "true or false");
  if (signal && typeof (signal as Partial<AbortSignal>).addEventListener !== "function") {
    throw invalid(`\`signal\` of ${method}`, "an AbortSignal, such as `controller.signal`");
  }
  if (metadata !== undefined && metadata !== null) checkMetadata(metadata);

  const tenantId = isRecord(tenant) ? tenant.tenantId : tenant;
  // Only `execute` checks a tenant's other fields. Elsewhere, a misspelt `tenantId` would mean the default tenant.
  const mayBeMisspelt = method !== "execute" && isRecord(tenant) && Object.keys(tenant).length > 0;
  if (tenantId === undefined && !mayBeMisspelt) return DEFAULT_TENANT;
  checkId(`The tenant's id in ${method}`, tenantId);
  return tenantId;
}

function checkMetadata(metadata: unknown): void {
  if (!isRecord(metadata)) throw invalid("`metadata` of execute", "an object of strings");
  const notText = Object.entries(metadata).find(([, value]) => typeof value !== "string");
  if (notText) throw invalid(`\`metadata.${notText[0]}\``, "a string. Other values go in `executionContext`");
}
