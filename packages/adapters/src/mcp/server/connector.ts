import { type App, checkOptionKeys, invalid } from "@agboss/runtime";
import { checkPrincipal } from "../../http/authentication.js";
import {
  checkStreams,
  type Client,
  type ServiceOptions,
  STDIO_OPTIONS,
  type StdioOptions,
  WorkflowService,
} from "../../serving/index.js";
import { Connection, type Served } from "./connection.js";
import { LineTransport } from "./line-transport.js";
import type { McpConnection, McpService, McpTransport } from "./service.js";
import { toolsOf } from "./tools.js";

/** What stands behind `createMcpService`. */
export class Connector implements McpService {
  private readonly served: Served;

  constructor(app: App, options: ServiceOptions) {
    const service = new WorkflowService(app, "createMcpService", options);
    this.served = { service, tools: toolsOf(service.offer) };
  }

  connectStdio(options: StdioOptions = {}): Promise<McpConnection> {
    checkOptionKeys("connectStdio", options, STDIO_OPTIONS);
    checkStreams("connectStdio", options);
    const connection = this.connectionOf(options.principal);
    const onEnd = (): void => {
      connection.leave();
      void connection.drain();
    };
    return open(connection, new LineTransport(options, onEnd));
  }

  connect(transport: McpTransport, options: Pick<StdioOptions, "principal"> = {}): Promise<McpConnection> {
    checkOptionKeys("connect", options, ["principal"]);
    if (typeof (transport as Partial<McpTransport> | undefined)?.start !== "function") {
      throw invalid("The transport of connect", "a server transport of the MCP SDK");
    }
    return open(this.connectionOf(options.principal), transport);
  }

  private connectionOf(client: Client): Connection {
    if (client !== undefined) checkPrincipal("The principal", client);
    return new Connection(this.served, client);
  }
}

async function open(connection: Connection, transport: McpTransport): Promise<McpConnection> {
  await connection.open(transport);
  return { closed: connection.closed, close: () => connection.close() };
}
