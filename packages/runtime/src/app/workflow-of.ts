import type { AnyClass } from "../authoring/class.js";
import { planContainer } from "../container/plan.js";
import { AgbossError } from "../errors/agboss-error.js";
import { type LinkedOf, Links } from "../link/link.js";

export interface NodeDescription {
  readonly name: string;
  readonly kind: "start" | "agent" | "action" | "router" | "pause" | "workflow" | "finish";
  readonly type: AnyClass;
}

export interface WorkflowDescription {
  readonly type: AnyClass;
  readonly name: string;
  readonly version: string;
  /** Changes with the flow, and with any node's prompt or DTOs. */
  readonly configHash: string;
  /** Sorted by name. */
  readonly nodes: readonly NodeDescription[];
  /** The most that one run can do; `null` if a launch has no `maxItems`. */
  readonly bounds: { readonly steps: number | null; readonly modelCalls: number | null };
}

export function describeWorkflow(
  { type, part, entry }: LinkedOf<"workflow">,
  links: Links,
): WorkflowDescription {
  return {
    type,
    name: part.name,
    version: part.version,
    configHash: entry.configHash ?? "",
    nodes: part.graph.nodes.flatMap((node) =>
      node.kind === "launch"
        ? []
        : [{ name: node.name, kind: node.kind, type: links.get(node.component).type }],
    ),
    bounds: { steps: part.bounds.steps, modelCalls: part.bounds.modelCalls },
  };
}

/**
 * Assembles a workflow on its own, without creating any component, and describes it. It throws what `createApp`
 * would: a `GraphRuleError` with every broken rule, `app.not-compiled` or `app.stale-build`.
 */
export function workflowOf(workflow: AnyClass): WorkflowDescription {
  const links = new Links(workflow);
  const { id, kind, className } = links.root.part;
  if (kind !== "workflow") {
    throw new AgbossError(
      "app.not-a-module",
      `${className} is an @Application, and workflowOf takes a @Workflow.`,
    );
  }
  planContainer(links, []);
  return describeWorkflow(links.ofKind(id, "workflow"), links);
}
