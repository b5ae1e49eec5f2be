export { A2ACallerRejectedError, A2ARemoteError } from "../a2a/calls/errors.js";
export type {
  A2ACall,
  A2AContent,
  A2AEvent,
  A2AFile,
  A2AInput,
  A2AReply,
  A2AStatus,
} from "../a2a/calls/types.js";
export { A2AClient } from "../a2a/client/client.js";
export { A2AAgent, type A2AAgentOptions } from "../a2a/client/decorator.js";
export { a2aBinding } from "../a2a/server/binding.js";
export {
  AgentComposeAgent,
  type AgentComposeAgentOptions,
  type AgentComposeCall,
  AgentComposeClient,
  type AgentComposeCredentials,
} from "../agentcompose/client.js";
export type { Binding } from "../http/binding.js";
