import { loadLibrary, messageOf } from "@agboss/runtime";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import {
  type CallToolResult,
  CallToolResultSchema,
  ListToolsResultSchema,
  McpError,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import { settlesWithin } from "../signals.js";
import { DeliveryError, type ServerTransport } from "./delivery.js";
import { McpServerError } from "./errors.js";
import { MAX_DELAY, type ServerSettings } from "./settings.js";

export type ListedTool = Tool;

export interface CallOptions {
  readonly signal: AbortSignal;
  /** Whether a step or the caller decides how long it may take. */
  readonly isBounded: boolean;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_PAGES = 1000;
/** The SDK gives up after a minute unless it is told otherwise. Its timer also keeps the process alive for the call. */
const NO_TIMEOUT = { timeout: MAX_DELAY };

/** One conversation with a server: one child process, or one HTTP session. */
export class Session {
  readonly closed: Promise<void>;
  private readonly client = new Client({ name: "agboss", version: "1" });
  private markClosed: (() => void) | undefined;
  private closing: Promise<void> | undefined;
  private isOver = false;
  private inFlight = 0;

  private constructor(
    private readonly settings: ServerSettings,
    private readonly transport: ServerTransport,
  ) {
    this.closed = new Promise((resolve) => (this.markClosed = resolve));
    this.client.onclose = () => void this.close();
  }

  static async create(settings: ServerSettings): Promise<Session> {
    const { address } = settings;
    const transport =
      address.transport === "stdio"
        ? new (await loadLibrary(() => import("./stdio/transport.js"))).ChildTransport(address)
        : new (await loadLibrary(() => import("./http/transport.js"))).HttpTransport(address);
    return new Session(settings, transport);
  }

  get isUsable(): boolean {
    return !this.isOver && this.transport.ending === undefined;
  }

  /** Connects, and lists the server's tools. */
  async open(): Promise<ListedTool[]> {
    const { name, timeoutMs = DEFAULT_TIMEOUT_MS } = this.settings;
    const listing = this.client.connect(this.transport, NO_TIMEOUT).then(() => this.listTools());
    if (!(await settlesWithin(listing, timeoutMs))) {
      const fault = `did not start within ${timeoutMs / 1000} s. If it is only slow, raise its \`timeout\`.`;
      throw new McpServerError("mcp.timeout", name, fault + this.log());
    }
    try {
      return await listing;
    } catch (error) {
      // A write to a child that has died fails before its exit, and the last of its log, are known.
      await this.close();
      throw new McpServerError("mcp.unavailable", name, `could not be connected: ${this.reasonOf(error)}`);
    }
  }

  /** Rejects with a `DeliveryError` if no answer comes, and otherwise with an `McpServerError`. */
  async call(tool: string, args: object, { signal, isBounded }: CallOptions): Promise<CallToolResult> {
    if (!this.isUsable) throw new DeliveryError("unsent", this.reasonOf("its session has ended."));
    signal.throwIfAborted();
    const { name, timeoutMs = isBounded ? MAX_DELAY : DEFAULT_TIMEOUT_MS } = this.settings;
    const controller = new AbortController();
    signal.addEventListener("abort", () => controller.abort(signal.reason));
    const request = { method: "tools/call", params: { name: tool, arguments: { ...args } } } as const;
    const answer = this.client.request(request, CallToolResultSchema, {
      ...NO_TIMEOUT,
      signal: controller.signal,
    });
    this.inFlight++;
    try {
      if (await settlesWithin(answer, timeoutMs)) {
        return await answer.catch((error: unknown) => this.fail(tool, error));
      }
      controller.abort("The call timed out.");
      const fault = `did not answer ${tool} within ${timeoutMs / 1000} s. The call was cancelled, and may have run.`;
      throw new McpServerError("mcp.timeout", name, fault);
    } finally {
      // Closing sooner would take from the other calls their own news of whether they were run.
      if (--this.inFlight === 0 && this.isOver) void this.close();
    }
  }

  close(): Promise<void> {
    this.isOver = true;
    return (this.closing ??= Promise.resolve()
      .then(() => this.transport.close())
      .finally(this.markClosed));
  }

  private async listTools(): Promise<ListedTool[]> {
    const tools: ListedTool[] = [];
    if (!this.client.getServerCapabilities()?.tools) return tools;
    let cursor: string | undefined;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      // `Client.listTools` would also compile every tool's output schema, and fail on that of one that nobody uses.
      const request = { method: "tools/list", params: cursor ? { cursor } : {} } as const;
      const page = await this.client.request(request, ListToolsResultSchema, NO_TIMEOUT);
      tools.push(...page.tools);
      if (!page.nextCursor) return tools;
      if (page.nextCursor === cursor) break;
      cursor = page.nextCursor;
    }
    throw new DeliveryError("refused", "its list of tools does not end.");
  }

  private fail(tool: string, error: unknown): never {
    const { name, quote } = this.settings;
    if (error instanceof DeliveryError) {
      if (error.delivery === "unsent") this.isOver = true;
      throw new DeliveryError(error.delivery, this.reasonOf(error));
    }
    // The SDK's code for a closed connection is one that servers use too, so the client is asked instead.
    if (!this.client.transport) throw new DeliveryError("unknown", this.reasonOf("its session was closed."));
    if (error instanceof McpError) {
      throw new McpServerError("mcp.tool-error", name, `says that ${tool} failed: ${quote(error.message)}`);
    }
    throw new McpServerError(
      "mcp.invalid-result",
      name,
      `answered ${tool} with something that is not a tool's result.`,
    );
  }

  private reasonOf(error: unknown): string {
    return this.settings.quote(this.transport.ending ?? messageOf(error)) + this.log();
  }

  private log(): string {
    const log = this.settings.quote(this.transport.log ?? "", "end");
    return log && `\nThe end of its stderr:\n${log}`;
  }
}
