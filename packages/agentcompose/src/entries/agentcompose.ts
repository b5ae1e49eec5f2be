export {
  type AgentContext,
  type AgentDefinition,
  type AgentOptions,
  defineAgent,
} from "../agent/define-agent.js";
export { AgentRuntime, type CloseOptions, type RuntimeOptions } from "../agent/runtime.js";
export type { AgentClient, EventsOptions } from "../client/client.js";
export { inProcess } from "../client/in-process.js";
export type { ConfigOf } from "../config/config-of.js";
export type { SecretSource } from "../config/secrets.js";
export type { GuardOptions } from "../http/guard.js";
export type { JsonLimits } from "../http/json-body.js";
export type { HttpAuth } from "../remote/auth.js";
export { connectHttp, type ConnectHttpOptions } from "../remote/connect-http.js";
export {
  createHttpHandler,
  type HttpHandler,
  type HttpHandlerOptions,
  type HttpServer,
  serveHttp,
  type ServeHttpOptions,
} from "../remote/serve-http.js";
export type { Caller } from "../service.js";
export { serveStdio, type ServeStdioOptions } from "../stdio/serve-stdio.js";
export { spawnStdio, type SpawnStdioOptions } from "../stdio/spawn-stdio.js";
export { AgentError, ErrorCodes } from "../wire/errors.js";
export { validateWireParams, type WireParamsFailure, type WireParamsName } from "../wire/params.js";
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
