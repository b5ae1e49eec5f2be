import { AgbossError } from "@agboss/runtime";

/** An MCP server could not be used, or one of its tools failed. `code` tells which. */
export class McpServerError extends AgbossError {
  override name = "McpServerError";

  // It has no `cause`: what the SDK and the system throw may quote a secret.
  constructor(
    code: string,
    /** The server's `name`. */
    readonly server: string,
    /** Completes "The MCP server "files" …". */
    fault: string,
  ) {
    super(code, `The MCP server ${JSON.stringify(server)} ${fault}`);
  }
}
