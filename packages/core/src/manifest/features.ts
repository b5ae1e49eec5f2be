import { builtInId } from "./common.js";
import type { Part } from "./parts.js";

/** What the container can give only by knowing which step is running. */
const OF_THE_STEP = [
  "ExecutionContext",
  "TenantContext",
  "SpendRecorder",
  "JudgeModel",
  "ROUTER_FACTORY",
].map(builtInId);

/**
 * The parts of the runtime that an app loads only if one of its classes needs them. Built classes import them by these
 * names, so a name is kept for ever, and so is a rule: a class that is built already names only what it needed then.
 */
const IS_NEEDED_BY = {
  channels: (part) => part.kind === "tool" && part.channel !== undefined,
  checks: ({ kind }) => kind === "guardrail" || kind === "judge",
  context: (part) =>
    ("deps" in part && part.deps.some(({ id }) => OF_THE_STEP.includes(id))) ||
    (part.kind === "service" && !!(part.mcp ?? part.remoteAgent)) ||
    (part.kind === "application" && !!(part.tenantContext ?? part.executionContext)),
  deciders: ({ kind }) => ["router", "quorumRouter", "arbiter", "strategy"].includes(kind),
  knowledge: ({ kind }) => kind === "rag",
  masking: (part) =>
    part.kind === "piiPolicy" || (part.kind === "dto" && part.fields.some(({ masking }) => masking)),
  memory: (part) => part.kind === "compaction" || (part.kind === "agent" && !!part.memoryStrategy),
  observers: (part) => part.kind === "application" && !!part.observers?.length,
} satisfies Record<string, (part: Part) => boolean>;

export type Feature = keyof typeof IS_NEEDED_BY;

const FEATURES = Object.keys(IS_NEEDED_BY) as Feature[];

/** Each imports `agboss/compiled/<feature>`. A bundler sees that, and leaves out a feature that nothing imports. */
export type FeatureImports = { readonly [Name in Feature]?: () => Promise<unknown> };

export function featuresNeededBy(parts: readonly Part[]): Feature[] {
  return FEATURES.filter((feature) => parts.some(IS_NEEDED_BY[feature]));
}
