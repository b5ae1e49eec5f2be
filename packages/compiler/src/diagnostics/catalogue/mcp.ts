import type { CatalogueSection } from "./entry.js";

export const mcpCodes = {
  title: "MCP declarations",
  entries: {
    "mcp.invalid-server": {
      rule: "An `@McpServer` is a class that extends `McpServerClient` and is not abstract. Its constructor takes nothing.",
      fix: "Declare it as `export class YourServer extends McpServerClient<typeof tools> {}`.",
    },
    "mcp.tools-type": {
      rule: "The decorator's `tools` validate each call, and the type argument of `McpServerClient` types it, so they are the same tools with the same DTOs.",
      fix: "Keep the tools in one constant without a type annotation, and write `extends McpServerClient<typeof tools>`.",
    },
    "mcp.server-not-injected": {
      rule: "An `@McpTool` calls its `server`, which it gets through its constructor.",
      fix: "Add the server to `deps`, and a parameter for it to the constructor.",
    },
    "mcp.unlisted-server": {
      rule: "An app starts the servers in the `mcp` of its modules. What a workflow runs may use those of that workflow, of the workflows around it and of the application.",
      fix: "Add the server to `mcp` of the workflow or of the application.",
    },
    "mcp.duplicate-name": {
      rule: "Errors and descriptions tell servers apart by name, so no two in an app share one.",
      fix: "Rename one of the two.",
    },
  },
} as const satisfies CatalogueSection;

/** The codes of `McpServerError`. */
export const mcpCallCodes = {
  title: "MCP servers",
  entries: {
    "mcp.unset-variable": {
      rule: "Each field or variable that a server's `env`, `envFields`, `urlField` or `headers` names is set, and not empty, when the app starts.",
      fix: "Set it in the environment, or in the `processEnv` given to `createApp`.",
    },
    "mcp.unavailable": {
      rule: "The server could not be started or reached, it exited, or it turned the request away. No tool was run.",
      fix: "Check `command` and `args`, or `url` and `headers`. The message quotes what the server said.",
    },
    "mcp.timeout": {
      rule: "The server did not start, or did not answer a call, within its `timeout`. A call is then cancelled, but may have run.",
      fix: "Check that the command speaks MCP over stdio. If the server is only slow, raise its `timeout`.",
    },
    "mcp.tools-mismatch": {
      rule: "Each declared tool is on the server, and takes what its input DTO holds. That is checked for each new session.",
      fix: "Correct the names and the DTOs that the message lists. `agboss generate mcp --from-server` writes DTOs from the server's schemas.",
    },
    "mcp.tool-error": {
      rule: "The server answered that the call failed. The message has its words, which an agent's model reads if the tool lets the error through.",
      fix: "Correct the arguments, or catch the error in the tool.",
    },
    "mcp.invalid-result": {
      rule: "The tool ran, but its result is neither structured content nor JSON text that fits the output DTO.",
      fix: "Correct the DTO. For a tool that answers prose, use `PlainTextDto`.",
    },
    "mcp.outcome-unknown": {
      rule: "The call was sent, and the server died or the connection was lost before the answer. The tool may have run, so agboss does not send the call again.",
      fix: "Find out whether it took effect. If the tool is safe to repeat, call it again: the next call reconnects.",
    },
    "mcp.undeclared-tool": {
      rule: "`call` takes only the names in the server's `tools`.",
      fix: "Add the tool to `tools`, with its DTOs.",
    },
    "mcp.not-connected": {
      rule: "A server can be called from when its app has constructed every component until the `onDestroy` hooks have run. One that is made with `new` is never connected.",
      fix: "Call it from a handler or a lifecycle hook. In a unit test, use `mcpServerStub`.",
    },
  },
} as const satisfies CatalogueSection;
