import type { ConfigOf } from "../config/config-of.js";
import type { Awaitable, Caller } from "../service.js";
import { isRecord, wireCopy } from "../support/json.js";
import { problemsOf, summaryOf } from "../wire/checks.js";
import * as shapes from "../wire/shapes.js";
import type { AgentConfig, AgentDescriptor, Extensions, JsonSchema, Part, Result } from "../wire/types.js";
import { AGENTCOMPOSE_VERSION, checkVersion } from "../wire/version.js";

/** What a handler knows of its task, and how it reports. Once the task has ended, reports are ignored. */
export interface AgentContext<Config = AgentConfig> {
  readonly taskId: string;
  /** The caller's configuration when the task was submitted, with defaults applied and secrets resolved. */
  readonly config: Config;
  /** Aborts when the task is canceled. */
  readonly signal: AbortSignal;
  /** Its `id` is empty unless the task came through an authenticating server. */
  readonly caller: Caller;
  readonly capabilityId: string | undefined;
  readonly metadata: Record<string, unknown> | undefined;
  readonly extensions: Extensions | undefined;
  /** Only an answer leads from `input-required` back to `working`; the next `requestInput()` gives that answer. */
  readonly status: (state: "working" | "input-required", message?: string) => void;
  /** Streams a piece of the output. */
  readonly message: (delta: Part) => void;
  /** `percent` is held to 0–100. Progress is dropped while the task waits for input. */
  readonly progress: (percent?: number, message?: string) => void;
  /** An artifact that is made while the task waits for input is sent when it works again. */
  readonly artifact: (parts: Part[], name?: string) => void;
  /** Pauses the task until the caller answers. If the task is canceled, it resolves to `[]`. */
  readonly requestInput: (prompt?: Part[]) => Promise<Part[]>;
}

type Outcome = Awaitable<Part[] | Result | undefined> | Awaitable<void>;

export interface AgentDefinition<Config = AgentConfig> {
  readonly descriptor: AgentDescriptor;
  handle(goal: Part[], ctx: AgentContext<Config>): Outcome;
}

export interface AgentOptions<Schema extends JsonSchema = JsonSchema> {
  readonly descriptor: Omit<AgentDescriptor, "agentcomposeVersion" | "configSchema"> & {
    /** This SDK's version of the contract by default. */
    agentcomposeVersion?: string;
    configSchema?: Schema;
  };
  /** Does one task. Without a returned value, the result is what it streamed. What it throws fails the task. */
  handle(goal: Part[], ctx: AgentContext<ConfigOf<Schema>>): Outcome;
}

/** Declares an agent, and checks its descriptor. `ctx.config` takes its type from `configSchema`. */
export function defineAgent<const Schema extends JsonSchema = JsonSchema>(
  agent: AgentOptions<Schema>,
): AgentDefinition<ConfigOf<Schema>> {
  const given: unknown = agent;
  if (!isRecord(given) || !isRecord(given.descriptor) || typeof given.handle !== "function") {
    throw new TypeError("An agent needs a `descriptor` object and a `handle` function.");
  }
  const descriptor = {
    agentcomposeVersion: AGENTCOMPOSE_VERSION,
    ...wireCopy(agent.descriptor, "The descriptor"),
  };
  const problems = problemsOf(shapes.descriptor, descriptor);
  if (problems.length > 0) throw new TypeError(summaryOf("The descriptor is invalid", problems));
  checkVersion(descriptor.agentcomposeVersion);
  return { descriptor, handle: (goal, ctx) => agent.handle(goal, ctx) };
}
