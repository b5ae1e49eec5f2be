import type { ComponentId, DtoField, DtoPart, FieldType, FlowNode } from "@agboss/core";

/** The file is relative to the project's folder. Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Failure {
  readonly code: string;
  readonly message: string;
  readonly fix?: string | undefined;
  readonly causes?: readonly string[] | undefined;
  /** Where the project's own code threw. */
  readonly location?: string | undefined;
  readonly issues?: readonly Issue[] | undefined;
}

export interface Issue {
  /** Such as `lines[2].quantity`; empty for the value as a whole. */
  readonly path: string;
  readonly reason: string;
}

/** Each message of `GET /api/project` is all of this. */
export interface ProjectState {
  readonly name: string;
  readonly isBuilding: boolean;
  /** Those of the latest build. */
  readonly problems: readonly Problem[];
  /** Why the latest build could not finish, or gave nothing to show. */
  readonly failure?: Failure | undefined;
  /** The last build without errors, which is what runs. */
  readonly built?: Model | undefined;
  /** The latest that could be read of the source since then. */
  readonly draft?: Model | undefined;
  readonly app: AppState;
}

export interface AppState {
  readonly status: "starting" | "ready" | "down";
  /** Counts the apps that have become ready. What was read from an earlier one may be out of date. */
  readonly generation: number;
  /** Why it is down, or why the one before it ended. */
  readonly failure?: Failure | undefined;
}

export interface Problem extends Place {
  readonly code: string;
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly fix?: string | undefined;
  readonly excerpt: string;
  readonly endLine: number;
  readonly endColumn: number;
  /** The failing path, or else the one node that the problem lies in. */
  readonly path?: { readonly workflow: string; readonly nodes: readonly string[] } | undefined;
}

export interface Model {
  readonly flows: readonly Flow[];
  readonly starts: readonly Start[];
  readonly dtos: Readonly<Record<ComponentId, DtoPart>>;
}

export interface Start {
  readonly workflow: string;
  readonly node: string;
  readonly description: string;
  readonly input: FormType;
}

/** A start with several inputs takes an object that is no DTO. */
export type FormType = FieldType | { readonly kind: "fields"; readonly fields: readonly DtoField[] };

export interface Flow {
  readonly name: string;
  readonly version: string;
  readonly description: string;
  readonly bounds: string;
  readonly place: Place | undefined;
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

export type NodeKind = FlowNode["kind"] | "join";

export interface GraphNode {
  /** No other node of its flow has it. */
  readonly name: string;
  readonly kind: NodeKind;
  /** What the box says: the name, or what a launch or a join does. */
  readonly title: string;
  readonly caption: string;
  readonly className?: string | undefined;
  readonly description?: string | undefined;
  /** Its class, and where the flow names it. */
  readonly place?: Place | undefined;
  readonly mention?: Place | undefined;
  /** The flow that it runs. */
  readonly workflow?: string | undefined;
  /** For a join: its launch. */
  readonly launch?: string | undefined;
  /** It runs only as an undo. */
  readonly isUndo?: boolean | undefined;
  readonly prompt?: string | undefined;
  readonly routes?: readonly { readonly name: string; readonly prompt: string }[] | undefined;
  readonly inputs: readonly Input[];
  readonly outputs: readonly Value[];
  readonly tools: readonly Tool[];
  readonly facts: readonly (readonly [label: string, text: string])[];
}

export interface Value {
  readonly label: string;
  /** Several for `oneOf(…)`. */
  readonly dtos: readonly ComponentId[];
}

export interface Input extends Value {
  readonly field?: string | undefined;
  readonly optional?: true | undefined;
  /** The nodes whose value can arrive here. */
  readonly producers: readonly string[];
}

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly note: string | undefined;
  readonly input: Value;
  readonly output: Value;
  readonly place: Place | undefined;
}

export interface GraphEdge {
  readonly from: string;
  readonly to: string;
  readonly kind: "next" | "route" | "case" | "error" | "branch" | "undo";
  readonly label: string;
  /** The name that a router's result has for it. */
  readonly route?: string | undefined;
}
