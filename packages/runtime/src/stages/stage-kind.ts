import {
  type ComponentId,
  type Stage,
  type StageEffect,
  type Stages,
  valueAt,
  type Visit,
} from "@agboss/core";
import type { Performed } from "../effects/perform.js";
import type { Attempt } from "../engine/attempt.js";
import type { Run } from "../engine/run.js";
import type { Linked, LinkedOf, Links } from "../link/link.js";

/** A node, with what is around it. */
export interface StageSite {
  readonly component: Linked;
  readonly workflow: LinkedOf<"workflow">;
  readonly links: Links;
}

/** How one kind of component joins a node's visit. The interpreter orders its effects, and the journal holds them. */
export interface StageKind {
  readonly kind: string;
  readonly phase: "before" | "judges" | "after";
  /** Asked once for each of a workflow's starts, and for each of its agents and routers that call a model. */
  readonly stagesAt: (
    site: StageSite,
  ) => readonly { readonly name: string; readonly component: ComponentId }[];
  /** A judge says `accepted`, and if not gives a `Rejection` as the value. To stop the step, a stage throws. */
  readonly perform: (attempt: Attempt, effect: StageEffect) => Performed;
}

export function stagesOf({ app }: Run, { execution, node }: Visit): Stages | undefined {
  return app.planOf(execution.workflow).stages?.[node.component];
}

/** What the visit's stages of one kind gave, in order. */
export function preparedBy(
  { journal }: Run,
  { prepared = [] }: Visit,
  kind: string,
): { stage: Stage; value: unknown }[] {
  return prepared.flatMap(({ stage, entry }) =>
    stage.kind === kind ? [{ stage, value: valueAt(journal, entry) }] : [],
  );
}
