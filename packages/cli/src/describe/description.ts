import type { Bounds, FlowNode, PiiRulePart, RemoteAgentPart } from "@agboss/core";

/** What `describe --json` prints, and what the tree and the flowchart are drawn from. */
export interface Description {
  readonly application?:
    | {
        readonly name: string;
        readonly version: string;
        readonly mcp?: readonly ServerDescription[] | undefined;
        readonly remoteAgents?: readonly RemoteAgentDescription[] | undefined;
        /** The names of their classes. */
        readonly observers?: readonly string[] | undefined;
        readonly healthChecks?: readonly string[] | undefined;
        readonly budgets?: readonly BudgetDescription[] | undefined;
        readonly environments?: readonly EnvironmentDescription[] | undefined;
      }
    | undefined;
  /** Those that the application lists, if it lists any. */
  readonly modelProviders?: readonly ProviderDescription[] | undefined;
  /** The workflows asked for, then those that they nest or undo with. */
  readonly workflows: readonly WorkflowDescription[];
}

export interface BudgetDescription {
  readonly name: string;
  readonly className: string;
  readonly scope: "execution" | "tenant" | "application";
  readonly period?: "day" | "week" | "month" | undefined;
  /** The name of the workflow whose executions it limits. */
  readonly workflow?: string | undefined;
}

export interface ProviderDescription {
  readonly name: string;
  readonly className: string;
  readonly description: string;
  /** A regular expression stands between slashes. */
  readonly serves: readonly string[];
  readonly purposes: readonly ("chat" | "decision")[];
}

export interface EnvironmentDescription {
  readonly name: string;
  /** The process variables that its file names. */
  readonly variables: readonly string[];
}

export interface WorkflowDescription {
  readonly name: string;
  readonly version: string;
  readonly description: string;
  readonly bounds: Bounds;
  readonly mcp?: readonly ServerDescription[] | undefined;
  readonly remoteAgents?: readonly RemoteAgentDescription[] | undefined;
  readonly profiles?: readonly { readonly name: string; readonly version: string }[] | undefined;
  /** Those that the application, the workflow or its nodes list. */
  readonly piiPolicies?: readonly PolicyDescription[] | undefined;
  /** Sorted by name. They refer to each other by name. */
  readonly nodes: readonly NodeDescription[];
}

export interface PolicyDescription {
  readonly name: string;
  readonly rules: readonly PiiRulePart[];
  /** The nodes that list it. Absent if it holds for the whole workflow. */
  readonly only?: readonly string[] | undefined;
  readonly except?: readonly string[] | undefined;
}

export interface RemoteAgentDescription extends RemoteAgentPart {
  readonly className: string;
}

export interface ServerDescription {
  readonly name: string;
  readonly className: string;
  readonly transport: "stdio" | "http";
  /** The server's tools that are declared, with the names of their DTOs. */
  readonly tools: readonly { readonly name: string; readonly input: string; readonly output: string }[];
}

export interface NodeDescription {
  readonly name: string;
  readonly kind: FlowNode["kind"];
  /** A launch has no class. */
  readonly className?: string | undefined;
  readonly description?: string | undefined;
  /** The name of the workflow that a node of that kind runs. */
  readonly workflow?: string | undefined;
  readonly decidedBy?: "model" | "code" | undefined;
  readonly maxVisits?: number | undefined;
  /** The innermost launch in whose branches the node runs. */
  readonly inside?: string | undefined;
  readonly launch?: LaunchDescription;
  readonly inputs: readonly InputDescription[];
  /** It declares no input, and reads the task and what earlier nodes have contributed. */
  readonly readsContributions?: true | undefined;
  readonly outputs: readonly string[];
  readonly knowledge?: readonly KnowledgeDescription[] | undefined;
  readonly memory?: MemoryDescription | undefined;
  readonly tools: readonly ToolDescription[];
  readonly dependencies: readonly string[];
  /** Its own and those that it inherits, in the order listed. */
  readonly guardrails?: readonly { readonly name: string; readonly checks: "input" | "output" }[];
  readonly judges?: readonly string[];
  /** How often its judges may send an answer back. */
  readonly maxRetries?: number | undefined;
  readonly undo?: UndoDescription | undefined;
  readonly edges: readonly EdgeDescription[];
}

/** What undoes a step. It is among the nodes only if the flow also runs it. */
export interface UndoDescription {
  readonly name: string;
  readonly kind: FlowNode["kind"];
  readonly className: string;
  readonly inputs: readonly InputDescription[];
  readonly dependencies: readonly string[];
  /** The name of the action after which the undo is no longer owed. */
  readonly committedBy?: string | undefined;
}

export interface InputDescription {
  /** Absent when the value is the node's whole input. */
  readonly field?: string | undefined;
  readonly shape: string;
  readonly optional?: true | undefined;
  readonly history?: number | undefined;
  /** The nodes whose value can arrive here. */
  readonly producers: readonly string[];
}

export interface MemoryDescription {
  readonly compaction?:
    { readonly name: string; readonly strategy: "summaryQueue" | "singleSummary" } | undefined;
  /** The class of its `memoryStrategy`. */
  readonly strategy?: string | undefined;
  readonly remembersToolCalls?: true | undefined;
}

export interface ToolDescription {
  readonly name: string;
  /** It is a pause, which a person answers. */
  readonly isPause?: true | undefined;
  /** The class of the channel, or channel role, that approves its calls. */
  readonly channel?: string | undefined;
  /** The class of an `@McpTool`'s server. */
  readonly server?: string | undefined;
  readonly dependencies: readonly string[];
}

export interface KnowledgeDescription {
  readonly name: string;
  readonly topK: number;
  /** The tool that searches it. Without one, the agent's input is searched for. */
  readonly tool?: string | undefined;
  readonly dependencies: readonly string[];
}

export interface LaunchDescription {
  readonly items?: ItemsDescription | undefined;
  readonly maxConcurrency?: number | undefined;
  readonly quorum?: QuorumDescription | undefined;
}

export interface ItemsDescription {
  /** The list's shape, or the class of the strategy that extracts the items. */
  readonly of: string;
  readonly batchSize: number;
  readonly maxItems?: number | undefined;
  readonly truncates?: true | undefined;
}

export interface QuorumDescription {
  readonly groups: readonly {
    /** Absent when every branch belongs. */
    readonly members?: readonly string[] | undefined;
    readonly priority: number;
    readonly min: number;
    readonly max: number;
  }[];
  /** An answer counts once some arbiter of every inner list has accepted it. */
  readonly acceptedBy: readonly (readonly string[])[];
  readonly deadlineMs?: number | undefined;
}

export interface EdgeDescription {
  /** `next` is a node's only way on: for a launch, the way on from its join. */
  readonly kind: "next" | "route" | "case" | "error" | "branch";
  /** The route's name, the case's shape or the error's class. */
  readonly label?: string;
  /** `null` where a branch ends at its join. */
  readonly to: string | null;
  /** How many alike branches this stands for, when a class is listed several times. */
  readonly copies?: number | undefined;
  readonly onDemand?: true | undefined;
  readonly skipsFailure?: true | undefined;
}
