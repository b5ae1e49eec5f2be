// The shapes of AgentCompose 0.1.0, as they travel.

/** Extra data, under reverse-DNS keys. */
export type Extensions = Record<string, unknown>;

export interface TextPart {
  kind: "text";
  text: string;
  mediaType?: string;
}

export interface JsonPart {
  kind: "json";
  json: unknown;
  mediaType?: string;
}

/** A file, by `uri` or as base64 `bytes`. The SDK never fetches a `uri`. */
export interface FilePart {
  kind: "file";
  mediaType: string;
  name?: string;
  uri?: string;
  bytes?: string;
}

export type Part = TextPart | JsonPart | FilePart;

export interface Result {
  parts: Part[];
  extensions?: Extensions;
}

export interface Artifact {
  id: string;
  parts: Part[];
  name?: string;
  description?: string;
  createdAt?: string;
  extensions?: Extensions;
}

export interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

export type TaskState = "submitted" | "working" | "input-required" | "completed" | "failed" | "canceled";

export interface Task {
  id: string;
  state: TaskState;
  createdAt: string;
  updatedAt: string;
  /** Present when the task has completed. */
  result?: Result;
  /** Present when the task has failed. */
  error?: RpcError;
  artifacts?: Artifact[];
  extensions?: Extensions;
}

export type TaskEvent =
  | {
      type: "status";
      taskId: string;
      state: TaskState;
      message?: string;
      prompt?: Part[];
      timestamp?: string;
    }
  | { type: "progress"; taskId: string; percent?: number; message?: string }
  | { type: "message"; taskId: string; delta: Part }
  | { type: "artifact"; taskId: string; artifact: Artifact }
  | { type: "result"; taskId: string; result: Result }
  | { type: "error"; taskId: string; error: RpcError };

export interface Capability {
  id: string;
  description: string;
  inputModes?: readonly string[];
  outputModes?: readonly string[];
  tags?: readonly string[];
  extensions?: Extensions;
}

export interface AuthScheme {
  type: "none" | "bearer" | "apiKey" | "oauth2";
  description?: string;
  /** For `apiKey`, the header: `X-API-Key` by default. */
  name?: string;
  in?: "header";
  /** For `oauth2`, where the authorization server describes itself. */
  metadataUrl?: string;
  scopes?: readonly string[];
}

/** A JSON Schema of draft 2020-12. */
export type JsonSchema = Readonly<Record<string, unknown>>;

export interface AgentDescriptor {
  agentcomposeVersion: string;
  id: string;
  name: string;
  version: string;
  capabilities: readonly Capability[];
  description?: string;
  provider?: { name?: string; url?: string };
  /** Where calls are posted, for an agent that is served over HTTP. */
  endpoint?: string;
  /** For how many seconds a finished task is kept: 3600 by default. */
  taskRetention?: number;
  configSchema?: JsonSchema;
  auth?: AuthScheme;
  documentationUrl?: string;
  iconUrl?: string;
  extensions?: Extensions;
}

export type AgentConfig = Record<string, unknown>;

/** Stands for a secret in a configuration. The agent looks the name up when a task starts. */
export interface SecretRef {
  secretRef: string;
}

export interface SubmitOptions {
  /** One of the descriptor's capabilities. */
  capabilityId?: string | undefined;
  /** Submitting a key again gives the same caller's first task, for as long as that is kept. */
  idempotencyKey?: string | undefined;
  metadata?: Record<string, unknown> | undefined;
  extensions?: Extensions | undefined;
}
