export { AgentError, ErrorCodes } from "../wire/errors.js";
export type {
  AgentConfig,
  AgentDescriptor,
  Artifact,
  AuthScheme,
  Capability,
  Extensions,
  FilePart,
  JsonPart,
  JsonSchema,
  Part,
  Result,
  RpcError,
  SecretRef,
  SubmitOptions,
  Task,
  TaskEvent,
  TaskState,
  TextPart,
} from "../wire/types.js";
export { AGENTCOMPOSE_VERSION } from "../wire/version.js";
