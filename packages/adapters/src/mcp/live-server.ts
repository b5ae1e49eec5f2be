import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { untilAborted } from "../signals.js";
import { DeliveryError } from "./delivery.js";
import { McpServerError } from "./errors.js";
import type { CallOptions, ListedTool, Session } from "./session.js";
import type { ServerSettings } from "./settings.js";

/** A real server, for the life of an app: one session at a time, and a new one when that has ended. */
export class LiveServer {
  private current: Session | undefined;
  private opening: Promise<Session> | undefined;
  /** Those that are not yet closed: the current one, one that is opening, and old ones with calls in flight. */
  private readonly sessions = new Set<Session>();
  private isClosed = false;

  constructor(
    readonly settings: ServerSettings,
    private readonly mismatchesIn: (listed: readonly ListedTool[]) => readonly string[],
  ) {}

  /** Calls that find the session over share the opening of the next. One that fails is tried again by a later call. */
  async open(): Promise<Session> {
    this.checkNotClosed();
    if (this.current?.isUsable) return this.current;
    return (this.opening ??= this.openNext().finally(() => (this.opening = undefined)));
  }

  async call(tool: string, args: object, options: CallOptions): Promise<CallToolResult> {
    for (let isRepeat = false; ; isRepeat = true) {
      const session = await untilAborted(this.open(), options.signal);
      try {
        return await session.call(tool, args, options);
      } catch (error) {
        if (!(error instanceof DeliveryError)) throw error;
        const { name } = this.settings;
        if (error.delivery === "unknown") {
          const fault = `gave no answer to ${tool}, which may have run and was not sent again: ${error.message}`;
          throw new McpServerError("mcp.outcome-unknown", name, fault);
        }
        if (error.delivery === "refused" || isRepeat) {
          throw new McpServerError("mcp.unavailable", name, `did not run ${tool}: ${error.message}`);
        }
      }
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.sessions].map((session) => session.close()));
  }

  private async openNext(): Promise<Session> {
    const { settings, sessions } = this;
    // The SDK takes longer to load than all of agboss.
    const { Session } = await import("./session.js");
    const session = await Session.create(settings);
    sessions.add(session);
    void session.closed.then(() => sessions.delete(session));
    try {
      this.checkNotClosed();
      const mismatches = this.mismatchesIn(await session.open());
      if (mismatches.length === 0) return (this.current = session);
      const lines = mismatches.map((line) => `\n- ${settings.quote(line)}`).join("");
      throw new McpServerError("mcp.tools-mismatch", settings.name, `does not fit its \`tools\`:${lines}`);
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  private checkNotClosed(): void {
    if (this.isClosed) {
      throw new McpServerError("mcp.not-connected", this.settings.name, "closed with its app.");
    }
  }
}
