import { builtInId, type ComponentId } from "@agboss/core";
import type { ClassRef } from "./value.js";

/** agboss's own channels. The runtime attaches their parts, so no manifest holds them. */
export const STANDARD_CHANNELS: readonly ComponentId[] = [
  "TerminalUserChannel",
  "AutoApproveChannel",
  "AutoRejectChannel",
].map(builtInId);

/** The contracts that share a store's transactions, and so are replaced together. */
export const RUN_REPOSITORIES: readonly ComponentId[] = [
  "BaseCheckpointSaver",
  "ExecutionRecordRepository",
  "PausedExecutionRepository",
].map(builtInId);

/** Contracts that serve a whole application. agboss has a default for each. */
export const INFRASTRUCTURE: readonly ComponentId[] = [
  ...["Clock", "IdGenerator", "CostLedgerRepository"].map(builtInId),
  ...RUN_REPOSITORIES,
];

export const ROUTER_FACTORY = builtInId("ROUTER_FACTORY");

export const JUDGE_MODEL = builtInId("JudgeModel");

export const SPEND_RECORDER = builtInId("SpendRecorder");

export const CONTEXT_BASES = {
  application: builtInId("ApplicationContext"),
  tenant: builtInId("TenantContext"),
  execution: builtInId("ExecutionContext"),
} as const;

export type ContextLevel = keyof typeof CONTEXT_BASES;

/** Which of agboss's contexts the class extends, if any. */
export function contextLevelOf({ ancestors }: ClassRef): ContextLevel | undefined {
  return (Object.keys(CONTEXT_BASES) as ContextLevel[]).find((level) =>
    ancestors.includes(CONTEXT_BASES[level]),
  );
}
