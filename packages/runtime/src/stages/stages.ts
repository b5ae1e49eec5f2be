import {
  type ComponentId,
  known,
  type Stage,
  type StageEffect,
  type Stages,
  type WorkflowPlan,
} from "@agboss/core";
import type { Performed } from "../effects/perform.js";
import type { Attempt } from "../engine/attempt.js";
import type { Features } from "../link/features.js";
import type { LinkedOf, Links } from "../link/link.js";
import { callsModel } from "../settings/components.js";
import type { StageKind, StageSite } from "./stage-kind.js";

/** Within a phase, they run in this order. A new kind of stage starts here. */
function kindsIn({ checks, knowledge, masking, memory }: Features): StageKind[] {
  return [
    checks?.inputGuardrails,
    knowledge?.retrieval,
    memory?.compactionStage,
    memory?.strategyStage,
    checks?.judges,
    masking?.piiCheck,
    checks?.outputGuardrails,
  ].filter((kind) => kind !== undefined);
}

export function performStage(attempt: Attempt, effect: StageEffect): Performed {
  const kind = kindsIn(attempt.run.app.features).find((one) => one.kind === effect.stage.kind);
  return known(kind, "a kind of stage").perform(attempt, effect);
}

/** A workflow as the interpreter takes it. Stages are worked out here, since an application adds to them. */
export function planOf(workflow: LinkedOf<"workflow">, links: Links, features: Features): WorkflowPlan {
  const kinds = kindsIn(features);
  const { id, name, graph } = workflow.part;
  const stages: Record<ComponentId, Stages> = {};
  for (const node of graph.nodes) {
    if (node.kind === "launch") continue;
    const component = links.get(node.component);
    const found =
      node.kind === "start" || callsModel(component, workflow)
        ? stagesAt({ component, workflow, links }, kinds)
        : undefined;
    if (found) stages[node.component] = found;
  }
  return { id, name, graph, stages: Object.keys(stages).length > 0 ? stages : undefined };
}

function stagesAt(site: StageSite, kinds: readonly StageKind[]): Stages | undefined {
  const inPhase = (phase: StageKind["phase"]): Stage[] =>
    kinds
      .filter((one) => one.phase === phase)
      .flatMap(({ kind, stagesAt }) => stagesAt(site).map((stage) => ({ kind, ...stage })));
  const [before, judges, after] = [inPhase("before"), inPhase("judges"), inPhase("after")];
  if (before.length + judges.length + after.length === 0) return undefined;
  const { part } = site.component;
  const maxRetries = part.kind === "agent" ? (part.maxRetries ?? 0) : 0;
  return { before, judges, maxRetries, after };
}
