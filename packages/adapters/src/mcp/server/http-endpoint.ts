import { randomUUID } from "node:crypto";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import {
  CancelledNotificationSchema,
  isInitializeRequest,
  isJSONRPCErrorResponse,
  isJSONRPCRequest,
  isJSONRPCResultResponse,
  type JSONRPCMessage,
} from "@modelcontextprotocol/sdk/types.js";
import { type Client, tenantIdOf, type WorkflowService } from "../../serving/index.js";
import { Connection, type Served, showsForms } from "./connection.js";
import { toolsOf } from "./tools.js";

const SESSION_HEADER = "mcp-session-id";
const WITH_FORMS = ".forms";

/**
 * Streamable HTTP without stored sessions: each POST has a server of its own, as the caller whom authentication names.
 * The session id grants nothing. It says whether the client shows forms, and tells one caller's clients apart, so that a
 * cancel or a filled form finds the POST that it is about.
 */
export class HttpEndpoint {
  private readonly served: Served;
  /** The POSTs that are being answered, by caller and session id. */
  private readonly open = new Map<string, Map<Exchange, Connection>>();

  constructor(service: WorkflowService) {
    this.served = { service, tools: toolsOf(service.offer) };
  }

  async post(request: Request, client: Client, body: unknown): Promise<Response> {
    const messages = [body].flat();
    // Without an id, a client is like no other.
    const session = request.headers.get(SESSION_HEADER) ?? randomUUID();
    const key = JSON.stringify([tenantIdOf(client), client?.owner ?? null, session]);
    const exchanges = this.open.get(key) ?? new Map<Exchange, Connection>();
    const exchange = new Exchange();
    const connection = new Connection(this.served, client, session.endsWith(WITH_FORMS));
    this.open.set(key, exchanges.set(exchange, connection));
    try {
      await connection.open(exchange);
      if (request.signal.aborted) connection.leave();
      request.signal.addEventListener("abort", () => connection.leave());
      const response = await exchange.handleRequest(request, { parsedBody: body ?? null });
      if (!response.ok) return response;
      for (const other of exchanges.keys()) if (other !== exchange) other.overhear(messages);
      const initialize = messages.find(isInitializeRequest);
      const suffix = showsForms(initialize?.params.capabilities) ? WITH_FORMS : "";
      if (initialize) response.headers.set(SESSION_HEADER, randomUUID() + suffix);
      return response;
    } finally {
      void connection.drain().finally(() => {
        exchanges.delete(exchange);
        if (exchanges.size === 0) this.open.delete(key);
      });
    }
  }

  async close(): Promise<void> {
    const connections = [...this.open.values()].flatMap((exchanges) => [...exchanges.values()]);
    await Promise.all(connections.map((connection) => connection.close()));
  }
}

/** The transport of one POST. Every server numbers its requests from 0, so their ids go out with a prefix. */
class Exchange extends WebStandardStreamableHTTPServerTransport {
  private readonly prefix = `${randomUUID()}:`;

  override send(
    ...[message, options]: Parameters<WebStandardStreamableHTTPServerTransport["send"]>
  ): Promise<void> {
    return super.send(this.prefixed(message), options);
  }

  /** Takes what is for it among the messages of a later POST. Its server ignores a cancel of another's request. */
  overhear(messages: readonly unknown[]): void {
    for (const message of messages) {
      if (CancelledNotificationSchema.safeParse(message).success) this.onmessage?.(message as JSONRPCMessage);
      if (!isJSONRPCResultResponse(message) && !isJSONRPCErrorResponse(message)) continue;
      const id = String(message.id);
      if (id.startsWith(this.prefix)) {
        this.onmessage?.({ ...message, id: Number(id.slice(this.prefix.length)) });
      }
    }
  }

  private prefixed(message: JSONRPCMessage): JSONRPCMessage {
    if (isJSONRPCRequest(message)) return { ...message, id: `${this.prefix}${message.id}` };
    const params = CancelledNotificationSchema.safeParse(message).data?.params;
    if (params?.requestId === undefined) return message;
    return { ...message, params: { ...params, requestId: `${this.prefix}${params.requestId}` } };
  }
}
