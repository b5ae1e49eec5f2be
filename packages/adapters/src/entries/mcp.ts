export type { Binding } from "../http/binding.js";
export { McpServerClient, type McpToolShapes, type McpTools } from "../mcp/client.js";
export {
  type McpHttpOptions,
  McpServer,
  type McpServerOptions,
  type McpStdioOptions,
  McpTool,
  type McpToolOptions,
} from "../mcp/decorators.js";
export { McpServerError } from "../mcp/errors.js";
export { mcpBinding } from "../mcp/server/binding.js";
export {
  createMcpService,
  type McpConnection,
  type McpService,
  type McpTransport,
} from "../mcp/server/service.js";
export type { ServiceOptions, StdioOptions } from "../serving/options.js";
