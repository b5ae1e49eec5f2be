import type { ComponentId, Shape } from "./common.js";
import { membersOf } from "./members.js";
import type { ApplicationPart, NamedPart, Part, WorkflowPart } from "./parts.js";

export interface JudgePart extends NamedPart {
  readonly kind: "judge";
  /** Its code gives the verdict either way. This says whether that code has a model to ask. */
  readonly decidedBy: "model" | "code";
  /** Several shapes mean `oneOf`. */
  readonly reply: readonly Shape[];
}

/** Its threshold and its refusal's text are settings, so no manifest holds them. */
export interface GuardrailPart extends NamedPart {
  readonly kind: "guardrail";
  readonly checks: "input" | "output";
  /** A question, to which yes blocks. */
  readonly prompt: string;
  readonly promptHash: string;
  readonly namesModel: boolean;
  readonly refusal: "text" | "method";
}

/** A module, an agent or a router. Only the last two exclude. */
export interface Guarded {
  readonly guardrails?: readonly ComponentId[];
  readonly excludeGuardrails?: readonly ComponentId[];
}

/** How often an answer may go back to an agent that sets no `maxRetries`. */
export const DEFAULT_MAX_RETRIES = 2;

/** The judges and guardrails that a part lists. */
export function checksNamedBy(part: Part): ComponentId[] {
  return [
    ...(("judges" in part ? part.judges : undefined) ?? []),
    ...(("guardrails" in part ? part.guardrails : undefined) ?? []),
  ];
}

/**
 * Which guardrails hold where, in an app with one root. A workflow has one plan wherever it runs, so it inherits from
 * every workflow that nests it.
 */
export class GuardrailScopes {
  private readonly parents = new Map<ComponentId, Set<WorkflowPart>>();

  constructor(
    private readonly root: WorkflowPart | ApplicationPart,
    private readonly partOf: (id: ComponentId) => Part | undefined,
  ) {
    const workflowsAmong = (ids: readonly ComponentId[]): WorkflowPart[] =>
      ids.map(partOf).filter((part) => part?.kind === "workflow");
    const workflows = new Set(root.kind === "application" ? workflowsAmong(root.workflows) : [root]);
    for (const workflow of workflows) {
      for (const nested of workflowsAmong(membersOf(workflow))) {
        this.parents.set(nested.id, (this.parents.get(nested.id) ?? new Set<WorkflowPart>()).add(workflow));
        workflows.add(nested);
      }
    }
  }

  /** The workflow, and then those that nest it, nearest first. */
  around(workflow: WorkflowPart): WorkflowPart[] {
    const around = new Set([workflow]);
    for (const { id } of around) for (const parent of this.parents.get(id) ?? []) around.add(parent);
    return [...around];
  }

  /** What a workflow's nodes inherit, outermost first. */
  inheritedIn(workflow: WorkflowPart): ComponentId[] {
    const modules = [this.root, ...this.around(workflow).reverse()];
    return [...new Set(modules.flatMap(({ guardrails = [] }) => guardrails))];
  }

  /** Those of an agent or a model's router, in the order in which they run. */
  at(workflow: WorkflowPart, node: Part): GuardrailPart[] {
    if (node.kind !== "agent" && (node.kind !== "router" || node.decidedBy === "code")) return [];
    const inherited = this.inheritedIn(workflow).filter((id) => !node.excludeGuardrails?.includes(id));
    return [...new Set([...inherited, ...(node.guardrails ?? [])])]
      .map(this.partOf)
      .filter((part) => part?.kind === "guardrail")
      .filter(({ checks }) => checks === "input" || node.kind === "agent");
  }
}
