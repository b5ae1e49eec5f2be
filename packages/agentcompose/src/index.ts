// What the other packages use of the SDK, beyond its public entry.
export * from "./entries/agentcompose.js";

// For serving something other than a `defineAgent`
export {
  type AgentService,
  ANONYMOUS,
  type Awaitable,
  type FollowOptions,
  type NumberedEvent,
} from "./service.js";
export { type EndpointOptions, serviceHandler, type ServiceHandlerOptions } from "./remote/handler.js";
export { DEFAULT_API_KEY_HEADER, DESCRIPTOR_PATH } from "./remote/protocol.js";
export { claimStdout } from "./stdio/line-writer.js";
export { serveServiceOverStdio, type StdioServiceOptions } from "./stdio/serve-service.js";
export { isAgentError, taskNotFound } from "./wire/errors.js";
export { canMove, isLastEvent, isTerminal } from "./wire/states.js";

// For any HTTP server
export { bearerTokenOf, credentialLookup } from "./http/credentials.js";
export { checkGuardOptions, guard } from "./http/guard.js";
export { type FetchHandler, jsonResponse, textResponse } from "./http/handler.js";
export { isLoopback, ownHosts } from "./http/hosts.js";
export { JsonError, parseJson, readJsonBody } from "./http/json-body.js";
export { DEFAULT_HOST, listen, ListenError, type Listening, type ListenOptions } from "./http/listen.js";
export { type NodeListenerOptions, toNodeListener } from "./http/node-listener.js";
export { type SseFrame, type SseOptions, sseResponse, type SseSource } from "./http/sse.js";

// For any JSON-RPC server over stdio
export { DEFAULT_MAX_BYTES, tooLarge } from "./http/json-body.js";
export { idOf } from "./rpc/messages.js";
export { LineWriter } from "./stdio/line-writer.js";
export { isBlank, type Line, linesOf } from "./stdio/lines.js";
export { idOfUnread } from "./stdio/serve-service.js";
