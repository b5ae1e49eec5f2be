import { type App, checkOptionKeys, invalid } from "@agboss/runtime";
import {
  checkStreams,
  type ServiceOptions,
  STDIO_OPTIONS,
  type StdioOptions,
  WorkflowService,
} from "../../serving/index.js";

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
  const service = new WorkflowService(app, "createMcpService", options);
  return {
    async connectStdio(stdio = {}) {
      checkOptionKeys("connectStdio", stdio, STDIO_OPTIONS);
      checkStreams("connectStdio", stdio);
      return (await import("./connect.js")).connectStdio(service, stdio);
    },
    async connect(transport, caller = {}) {
      checkOptionKeys("connect", caller, ["principal"]);
      if (typeof (transport as Partial<McpTransport> | undefined)?.start !== "function") {
        throw invalid("The transport of connect", "a server transport of the MCP SDK");
      }
      return (await import("./connect.js")).connect(service, transport, caller.principal);
    },
  };
}
