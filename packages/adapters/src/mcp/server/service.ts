import { type App, checkOptionKeys, insideOf } from "@agboss/runtime";
import type { ServiceOptions, StdioOptions } from "../../serving/options.js";

/** A server transport of the official SDK, or one like it. */
export interface McpTransport {
  start(): Promise<void>;
  send(message: never): Promise<void>;
  close(): Promise<void>;
}

export interface McpConnection {
  /** Resolves when either side has closed it. */
  readonly closed: Promise<void>;
  /** The calls in flight are told how their runs stand. The runs and the app go on. */
  close(): Promise<void>;
}

export interface McpService {
  /** It closes once the input has ended and the calls in flight are answered. */
  connectStdio(options?: StdioOptions): Promise<McpConnection>;
  /** Serves one client, who is `principal`. Authenticating it is up to you. */
  connect(transport: McpTransport, options?: Pick<StdioOptions, "principal">): Promise<McpConnection>;
}

/** An app as an MCP server, whose tools are its starts. For HTTP, see `mcpBinding`. */
export function createMcpService(app: App, options: ServiceOptions = {}): McpService {
  checkOptionKeys("createMcpService", options, ["starts", "onError", "exposeErrors"]);
  insideOf(app, "createMcpService");
  // Most who import this entry only call servers, so nothing of serving is loaded before a connection.
  let loaded: Promise<McpService> | undefined;
  const load = (): Promise<McpService> =>
    (loaded ??= import("./connector.js").then(({ Connector }) => new Connector(app, options)));
  return {
    connectStdio: async (stdio) => (await load()).connectStdio(stdio),
    connect: async (transport, caller) => (await load()).connect(transport, caller),
  };
}
