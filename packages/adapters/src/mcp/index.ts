// What the CLI uses of the MCP client.
export { isComposed, type Schema, SchemaDocument } from "./json-schema.js";
export { listTools } from "./list-tools.js";
export type { ListedTool } from "./session.js";
