import { setImmediate } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  type CallToolRequest,
  CallToolRequestSchema,
  type CallToolResult,
  type ClientCapabilities,
  ElicitResultSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type ServerNotification,
  type ServerRequest,
} from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import type { Client, WorkflowService } from "../../serving/index.js";
import type { Elicit } from "./approval.js";
import { Call } from "./call.js";
import { refusalOf, resultOf } from "./results.js";
import type { ServedTool } from "./tools.js";

type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** What all the connections to one app share. */
export interface Served {
  readonly service: WorkflowService;
  readonly tools: ReadonlyMap<string, ServedTool>;
}

/** Progress keeps a client from timing a call out, so some is sent during a long step too. */
const HEARTBEAT_MS = 15_000;
const FORM_TIMEOUT_MS = 10 * 60_000;

/** Each server would otherwise make one, and over HTTP there is a server for each request. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

/** An empty `elicitation` is from before there were modes, and means forms. */
export function showsForms({ elicitation }: ClientCapabilities = {}): boolean {
  return !!elicitation && (!!elicitation.form || !elicitation.url);
}

/** One caller's MCP server, on one transport. */
export class Connection {
  readonly closed: Promise<void>;
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Its successor takes zod schemas, not JSON Schema.
  private readonly server: Server;
  private readonly calls = new Set<Promise<unknown>>();
  private readonly leaving = new AbortController();
  private readonly closing = new AbortController();

  /** `hasForms` is for a transport that will not see the client's `initialize`. */
  constructor(
    private readonly served: Served,
    private readonly client: Client,
    private readonly hasForms = false,
  ) {
    const { name, version, description } = served.service.offer;
    const options = { capabilities: { tools: {} }, instructions: description, jsonSchemaValidator };
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    const server = (this.server = new Server({ name, version }, options));
    this.closed = new Promise((resolve) => (server.onclose = resolve));
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: [...served.tools.values()].map(({ listing }) => listing),
    }));
    server.setRequestHandler(CallToolRequestSchema, ({ params }, extra) => {
      const call = this.call(params, extra).finally(() => this.calls.delete(call));
      this.calls.add(call);
      return call;
    });
  }

  open(transport: Transport): Promise<void> {
    return this.server.connect(transport);
  }

  /** The client can send no more, so no form is waited for. */
  leave(): void {
    this.leaving.abort();
  }

  /** Closes once the requests so far are answered. */
  async drain(): Promise<void> {
    // The SDK starts a handler, and sends what it returns, a few promises later.
    await setImmediate();
    await Promise.allSettled(this.calls);
    await setImmediate();
    await this.server.close();
  }

  /** The calls in flight are told how their runs stand, and the runs go on. */
  close(): Promise<void> {
    this.closing.abort();
    return this.drain();
  }

  private async call(
    { name, arguments: args = {} }: CallToolRequest["params"],
    extra: Extra,
  ): Promise<CallToolResult> {
    const { server, client } = this;
    const { service, tools } = this.served;
    const tool = tools.get(name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `There is no tool "${name.slice(0, 100)}".`);
    extra.signal.throwIfAborted();

    // The SDK aborts for a cancel and for a disconnect. After the latter, it drops its transport at once.
    const heard = { isCancelled: false };
    extra.signal.addEventListener("abort", () =>
      queueMicrotask(() => (heard.isCancelled = !!server.transport)),
    );
    const stopped = AbortSignal.any([extra.signal, this.closing.signal]);
    const left = AbortSignal.any([stopped, this.leaving.signal]);
    const progress = progressOf(extra);
    const elicit =
      this.hasForms || showsForms(server.getClientCapabilities()) ? elicitOf(extra, left) : undefined;
    const call = new Call(service, { client, stopped, left, progress, elicit });
    const heartbeat = setInterval(progress, HEARTBEAT_MS).unref();
    try {
      const outcome = await tool.run(args, call);
      return resultOf(service.offer, outcome);
    } catch (error) {
      return refusalOf(service.problemOf(error), call.run);
    } finally {
      clearInterval(heartbeat);
      if (heard.isCancelled && call.run) {
        await service
          .cancel(client, call.run.executionId)
          .catch((error: unknown) => service.problemOf(error));
      }
    }
  }
}

/** Without a message, the last one is sent again. */
function progressOf({ _meta, sendNotification }: Extra): (message?: string) => void {
  const progressToken = _meta?.progressToken;
  let progress = 0;
  let last: string | undefined;
  return (message = last) => {
    if (progressToken === undefined) return;
    last = message;
    const params = { progressToken, progress: ++progress, ...(message !== undefined && { message }) };
    sendNotification({ method: "notifications/progress", params }).catch(() => undefined);
  };
}

function elicitOf({ sendRequest }: Extra, left: AbortSignal): Elicit {
  return async (params) => {
    left.throwIfAborted();
    // The SDK never stops listening to a signal, and would later withdraw a form that has been answered.
    const form = new AbortController();
    const withdraw = (): void => form.abort();
    left.addEventListener("abort", withdraw);
    try {
      const options = { signal: form.signal, timeout: FORM_TIMEOUT_MS };
      return await sendRequest({ method: "elicitation/create", params }, ElicitResultSchema, options);
    } finally {
      left.removeEventListener("abort", withdraw);
    }
  };
}
