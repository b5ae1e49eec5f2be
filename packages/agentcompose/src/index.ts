// What the other packages use of the SDK, beyond its public entry.
export * from "./entries/agentcompose.js";

// For serving something other than a `defineAgent`
export type { AgentService, FollowOptions, NumberedEvent } from "./service.js";
export { serviceHandler } from "./remote/handler.js";
export { DESCRIPTOR_PATH } from "./remote/protocol.js";
export { serveServiceOverStdio } from "./stdio/serve-service.js";
export { isAgentError } from "./wire/errors.js";

// For any HTTP server
export { bearerTokenOf, credentialLookup } from "./http/credentials.js";
export { checkGuardOptions, guard } from "./http/guard.js";
export { type FetchHandler, jsonResponse } from "./http/handler.js";
export { isLoopback, ownHosts } from "./http/hosts.js";
export { JsonError, parseJson, readJsonBody } from "./http/json-body.js";
export { DEFAULT_HOST, listen, ListenError, type Listening } from "./http/listen.js";
export { toNodeListener } from "./http/node-listener.js";
export { type SseFrame, sseResponse } from "./http/sse.js";

// For any JSON-RPC server over stdio
export { DEFAULT_MAX_BYTES, tooLarge } from "./http/json-body.js";
export { idOf } from "./rpc/messages.js";
export { LineWriter } from "./stdio/line-writer.js";
export { isBlank, type Line, linesOf } from "./stdio/lines.js";
export { idOfUnread } from "./stdio/serve-service.js";
