import type { BudgetPart } from "./budgets.js";
import type { Guarded, GuardrailPart, JudgePart } from "./checks.js";
import type { ComponentId, JsonSchema, Shape } from "./common.js";
import type { DtoPart } from "./dto.js";
import type { FlowGraph } from "./graph.js";
import type { PiiRulePart, UnderPolicies } from "./pii.js";
import type { EnvironmentPart, ProfilePart } from "./variants.js";

/** A class or an injection token that something asks for or provides. */
export interface Injected {
  readonly id: ComponentId;
  readonly name: string;
  /** An abstract class, which some provider has to extend. */
  readonly isContract?: true;
}

interface ClassPart {
  readonly id: ComponentId;
  readonly className: string;
  /** What the constructor takes, in order. */
  readonly deps: readonly Injected[];
}

export interface NamedPart extends ClassPart {
  readonly name: string;
  readonly description: string;
}

/** One field of a node's `input`. Several shapes mean `oneOf`. */
export interface InputField {
  readonly name: string;
  readonly shapes: readonly Shape[];
  readonly optional?: true;
  readonly history?: number;
}

export interface ServicePart extends ClassPart {
  readonly kind: "service";
  /** The classes it extends, nearest first: the contracts that it implements. */
  readonly ancestors: readonly ComponentId[];
  /** Present for an `@McpServer`. Its address and variables are settings, which no manifest holds. */
  readonly mcp?: McpServerPart;
  /** Present for an `@A2AAgent` or an `@AgentComposeAgent`. */
  readonly remoteAgent?: RemoteAgentPart;
  /** Present for a `@HealthCheck`. */
  readonly healthCheck?: { readonly name: string };
  /** Present for a class with an observer's hooks: the name of one. */
  readonly hook?: string;
}

export interface RemoteAgentPart {
  readonly name: string;
  readonly protocol: "a2a" | "agentcompose";
}

export interface McpServerPart {
  readonly name: string;
  readonly transport: "stdio" | "http";
  /** Sorted by name. */
  readonly tools: readonly McpToolPart[];
}

/** One of a server's own tools. */
export interface McpToolPart {
  readonly name: string;
  readonly input: ComponentId;
  readonly output: ComponentId;
}

/** The schema of a tool's arguments, and those dialects of it that differ. */
export interface ToolSchemas {
  readonly parameters: JsonSchema;
  /** For OpenAI's strict mode: `true` if `parameters` will do, and absent if no schema will. */
  readonly strictParameters?: JsonSchema | true | undefined;
  /** For a server that turns the schema into a grammar. Absent if `parameters` will do. */
  readonly portableParameters?: JsonSchema | undefined;
}

export interface ToolPart extends NamedPart, ToolSchemas {
  readonly kind: "tool";
  readonly input: ComponentId;
  readonly output: ComponentId;
  /** The channel, or the channel role, that approves its calls. */
  readonly channel?: ComponentId;
  /** The server of an `@McpTool`. */
  readonly server?: ComponentId;
}

/** A knowledge base. */
export interface RagPart extends NamedPart {
  readonly kind: "rag";
  readonly topK: number;
  /** What an agent that searches it by choice calls. It has the knowledge base's own id. */
  readonly tool: ToolPart;
}

export interface RagUse {
  readonly use: ComponentId;
  readonly mode: "tool" | "context";
}

/** A typed question: a step of a flow, whose node has one read, or a tool of an agent. */
export interface PausePart extends NamedPart, ToolSchemas {
  readonly kind: "pause";
  readonly input: Shape;
  readonly output: Shape;
  readonly maxVisits?: number;
}

export interface ChannelPart extends NamedPart {
  readonly kind: "channel";
  /** The classes it extends, nearest first. */
  readonly ancestors: readonly ComponentId[];
  /** The one among them that is a role. */
  readonly role?: ComponentId;
}

export interface ChannelRolePart extends NamedPart {
  readonly kind: "channelRole";
  /** The input DTO of the tools that it approves. */
  readonly approves: ComponentId;
  readonly answeredBy: "threadOwner" | "channel";
  readonly replyInterpreter?: ComponentId;
}

export interface ReplyInterpreterPart extends NamedPart {
  readonly kind: "replyInterpreter";
  readonly decidedBy: "model" | "code";
  readonly prompt: string;
}

/** Its key and its model are settings, so no manifest holds them. */
export interface PiiPolicyPart extends NamedPart {
  readonly kind: "piiPolicy";
  /** One for each kind that it covers. */
  readonly rules: readonly PiiRulePart[];
  /** Its class finds the matches of its one rule. */
  readonly isDetector?: true;
  readonly hasKey?: true;
}

/** A model's id in which `*` stands for any text, or a regular expression. */
export type ModelPattern = string | { readonly source: string; readonly flags: string };

/** Its address and its key are settings, so no manifest holds them. */
export interface ModelProviderPart extends NamedPart {
  readonly kind: "modelProvider";
  /** The classes it extends, nearest first. */
  readonly ancestors: readonly ComponentId[];
  readonly serves: readonly ModelPattern[];
  /** `chat` if it has that method, and `decision` if it has `routeTo`. */
  readonly purposes: readonly ("chat" | "decision")[];
}

export interface CompactionPart extends NamedPart {
  readonly kind: "compaction";
  readonly strategy: "summaryQueue" | "singleSummary" | "none";
  /** Empty for agboss's own instructions. */
  readonly prompt: string;
}

/** A node that may read its thread's memory. */
interface Remembering {
  readonly compaction?: ComponentId;
  /** It has `input`, and sets an option of memory itself. */
  readonly asksForMemory?: true;
}

/** A step that may name its undo. */
interface Undoable {
  /** An action or a workflow. */
  readonly undo?: ComponentId;
  readonly committedBy?: ComponentId;
}

/** The tool through which a typed agent gives one of its outputs. A list travels as `{ items }`. */
export interface AnswerTool extends ToolSchemas {
  readonly name: string;
  readonly shape: Shape;
}

export interface AgentPart extends NamedPart, Remembering, Undoable, Guarded, UnderPolicies {
  readonly kind: "agent";
  /** Normalised, with its `{{variables}}` still open. */
  readonly prompt: string;
  readonly promptHash: string;
  readonly readsItem?: true;
  /** Absent for an agent that reads the task and the contributions. */
  readonly input?: readonly InputField[];
  /** Empty for an agent that answers text. */
  readonly answers: readonly AnswerTool[];
  readonly rag?: readonly RagUse[];
  /** Tools and pauses. */
  readonly tools: readonly ComponentId[];
  readonly maxVisits?: number;
  readonly maxModelCalls: number;
  readonly judges?: readonly ComponentId[];
  /** Present with `judges`. */
  readonly maxRetries?: number;
  readonly memoryStrategy?: ComponentId;
  readonly rememberToolCalls?: true;
}

export interface ActionPart extends NamedPart, Undoable {
  readonly kind: "action";
  /** Absent for a `@WorkflowAction`, which reads the workflow's state and may return anything. */
  readonly input?: readonly InputField[];
  readonly output: readonly Shape[];
  readonly maxVisits?: number;
}

export interface RouteTarget {
  readonly component: ComponentId;
  /** The node's name: the component's, or the one given by `node(Class, name)`. */
  readonly name: string;
  readonly optional?: true;
}

export interface RoutePart {
  readonly name: string;
  /** Several for `parallel(A, B)`. */
  readonly targets: readonly RouteTarget[];
  readonly prompt: string;
  readonly spawn?: "always" | "onDemand";
  readonly failure?: "failFast" | "skip";
}

export interface RouterPart extends NamedPart, Remembering, Guarded, UnderPolicies {
  readonly kind: "router";
  readonly decidedBy: "model" | "code";
  readonly prompt: string;
  readonly promptHash: string;
  readonly input?: readonly InputField[];
  /** Sorted by name. */
  readonly routes: readonly RoutePart[];
  readonly maxVisits?: number;
}

export interface QuorumRouterPart extends NamedPart {
  readonly kind: "quorumRouter";
  readonly maxVisits?: number;
}

export interface StrategyPart extends ClassPart {
  readonly kind: "strategy";
}

/** How an arbiter judges one launched class: by a method of its own, or by a question to its model. */
export interface Criterion {
  readonly component: ComponentId;
  readonly method?: string;
  readonly prompt?: string;
}

export interface ArbiterPart extends NamedPart {
  readonly kind: "arbiter";
  readonly decidedBy: "model" | "code";
  readonly prompt: string;
  readonly criteria: readonly Criterion[];
}

/** One value that a start takes: the whole input, or the field named. */
export interface StartInput {
  readonly field?: string;
  readonly shape: Shape;
  /** It is, or extends, `WorkflowStartTextDto`. */
  readonly isText?: true;
}

export interface StartPart extends NamedPart {
  readonly kind: "start";
  readonly input: readonly StartInput[];
}

export interface FinishPart extends NamedPart {
  readonly kind: "finish";
  /** Present when the class builds its result in a `finish` method. */
  readonly input?: readonly InputField[];
  readonly output: Shape;
}

export interface Provided extends Injected {
  /** A store goes by the function that provides it, such as `provideSqlite`. */
  readonly as: "class" | "value" | "store";
}

/** The most that one run can do. A count is `null` when a list has no limit. */
export interface Bounds {
  readonly steps: number | null;
  readonly modelCalls: number | null;
  /** The class names of the batch strategies whose lists have no `maxItems`. */
  readonly unbounded: readonly string[];
}

/** What a workflow or an application, as the root of an app, creates. */
interface ModulePart extends ClassPart, Guarded, UnderPolicies {
  readonly name: string;
  readonly version: string;
  readonly providers: readonly Provided[];
  /** The MCP servers that it lists. They are the last of its `providers`. */
  readonly mcp?: readonly ComponentId[];
  /** The providers of the module and of the workflows in it, dependencies first. */
  readonly injectionOrder: readonly ComponentId[];
  readonly compaction?: ComponentId;
}

export interface WorkflowPart extends ModulePart {
  readonly kind: "workflow";
  readonly description: string;
  readonly graph: FlowGraph;
  readonly graphHash: string;
  /** The classes that the graph's handlers catch, by the names that journals record. */
  readonly errorClasses: Readonly<Record<string, OptionPath>>;
  readonly bounds: Bounds;
  /** Its `defaults` name a model for guardrails, or are computed and might. */
  readonly hasGuardrailModel?: true;
  readonly profiles?: readonly ProfilePart[];
}

export interface ApplicationPart extends ModulePart {
  readonly kind: "application";
  /** The class of its fields, and the files that give their values. Absent for `EmptyEnvironment`. */
  readonly environment?: { readonly id: ComponentId; readonly environments: readonly EnvironmentPart[] };
  readonly workflows: readonly ComponentId[];
  /** These and the health checks are among its `providers` too. */
  readonly observers?: readonly ComponentId[];
  readonly healthChecks?: readonly ComponentId[];
  readonly budgets?: readonly ComponentId[];
  /** In a project with guardrails: each workflow's bounds, counting those that it inherits here. */
  readonly guardedBounds?: Readonly<Record<ComponentId, Bounds>>;
  /** The field of the environment that holds the key of PII tokens. */
  readonly pseudonymKey?: string;
  readonly tenantContext?: ComponentId;
  readonly executionContext?: ComponentId;
}

/** The keys that lead from a decorator's options to a value inside them. */
export type OptionPath = readonly (string | number)[];

export type NodePart =
  StartPart | AgentPart | ActionPart | RouterPart | QuorumRouterPart | PausePart | WorkflowPart | FinishPart;

/** Everything the compiler knows about one class. */
export type Part =
  | DtoPart
  | ServicePart
  | RagPart
  | ToolPart
  | StrategyPart
  | CompactionPart
  | ArbiterPart
  | JudgePart
  | BudgetPart
  | GuardrailPart
  | ChannelPart
  | ChannelRolePart
  | ReplyInterpreterPart
  | ModelProviderPart
  | PiiPolicyPart
  | NodePart
  | ApplicationPart;

export type PartOfKind<Kind extends Part["kind"]> = Extract<Part, { readonly kind: Kind }>;
