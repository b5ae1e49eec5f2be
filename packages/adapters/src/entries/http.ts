export { toNodeListener } from "@agboss/agentcompose";
export { apiKeys, type Authenticate, type AuthScheme, bearerTokens } from "../http/authentication.js";
export type { Binding } from "../http/binding.js";
export { createHandler, type Handler } from "../http/handler.js";
export type { HandlerOptions } from "../http/options.js";
export { serve, type ServeOptions, type Server } from "../http/serve.js";
export type { Principal, RunStatus } from "../serving/index.js";
