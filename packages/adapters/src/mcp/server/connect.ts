import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { checkPrincipal } from "../../http/authentication.js";
import type { Client, StdioOptions, WorkflowService } from "../../serving/index.js";
import { Connection } from "./connection.js";
import type { McpConnection, McpTransport } from "./service.js";
import { LineTransport } from "./line-transport.js";
import { toolsOf } from "./tools.js";

export function connect(
  service: WorkflowService,
  transport: McpTransport,
  client: Client,
): Promise<McpConnection> {
  return open(connectionOf(service, client), transport as Transport);
}

export function connectStdio(service: WorkflowService, options: StdioOptions): Promise<McpConnection> {
  const connection = connectionOf(service, options.principal);
  const onEnd = (): void => {
    connection.leave();
    void connection.drain();
  };
  return open(connection, new LineTransport(options, onEnd));
}

function connectionOf(service: WorkflowService, client: Client): Connection {
  if (client !== undefined) checkPrincipal("The principal", client);
  return new Connection({ service, tools: toolsOf(service.offer) }, client);
}

async function open(connection: Connection, transport: Transport): Promise<McpConnection> {
  await connection.open(transport);
  return { closed: connection.closed, close: () => connection.close() };
}
