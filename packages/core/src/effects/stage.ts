import type { ComponentId } from "../manifest/common.js";

/** One piece of work around a node's model calls, such as a retrieval, a judge or a guardrail. */
export interface Stage {
  /** Which of the runtime's kinds of stage performs it. */
  readonly kind: string;
  /** Part of its effects' keys, and so unique among the node's stages of that kind. */
  readonly name: string;
  readonly component: ComponentId;
}

/** The stages of one agent or router, or of a start. A node without any has no `Stages`, and pays nothing. */
export interface Stages {
  /** In turn, before the first model call; for a start, before the run's first node. Later effects can read them. */
  readonly before: readonly Stage[];
  /** Side by side, on each of an agent's answers. An answer that one does not accept goes back to the model. */
  readonly judges: readonly Stage[];
  /** How often it may go back. */
  readonly maxRetries: number;
  /** In turn, on the answer that the judges have accepted. */
  readonly after: readonly Stage[];
}

/** Whether an answer may still be turned down after the model has given it. */
export function isReviewed(stages: Stages | undefined): boolean {
  return !!stages && stages.judges.length + stages.after.length > 0;
}
