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
