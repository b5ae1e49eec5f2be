import { type AgentClient, connectHttp, ErrorCodes, isAgentError, spawnStdio } from "@agboss/agentcompose";
import { isRecord } from "@agboss/core";
import { invalid, messageOf } from "@agboss/runtime";
import { A2ACallerRejectedError, A2ARemoteError } from "../a2a/calls/errors.js";
import type { Settings } from "../a2a/calls/settings.js";
import type { Exchange, Progress, Transport } from "../a2a/calls/transport.js";
import { quoting } from "../mcp/quoting.js";
import type { AgentComposeCredentials } from "./client.js";
import { progressOf } from "./client-progress.js";

interface Program {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly cwd: string | undefined;
}

/** An agent at a URL is connected to for each call, with that call's credentials. A program is kept until the app closes. */
export class AgentComposeTransport implements Transport {
  private readonly place: URL | Program;
  private child: AgentClient | undefined;
  private isClosed = false;

  constructor(
    private readonly settings: Settings,
    private readonly credentials: () => Promise<AgentComposeCredentials>,
  ) {
    const { options } = settings;
    this.place = "command" in options ? programOf(settings) : settings.url();
    if (options.config !== undefined && !isRecord(options.config)) {
      throw settings.invalid("`config`", "an object");
    }
  }

  async *carry(exchange: Exchange): Progress {
    if (exchange.threadId !== undefined) {
      throw invalid("`threadId`", "left out: an AgentCompose agent has no threads");
    }
    const { place } = this;
    const remote = place instanceof URL ? await this.connect(place, exchange) : undefined;
    try {
      const client = remote ?? (await this.running(place as Program, exchange));
      const { config } = this.settings.options;
      // A server forgets it when it restarts, and keeps one for each caller.
      if (isRecord(config) && exchange.taskId === undefined) await client.configure(config);
      return yield* progressOf(client, exchange);
    } catch (error) {
      throw this.remoteErrorOf(error, exchange);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.child?.close();
  }

  private async connect(url: URL, exchange: Exchange): Promise<AgentClient> {
    const credentials = await this.credentials();
    try {
      const { token = "", apiKey = "" } = credentials;
      exchange.quote = quoting({ transport: "http", url, headers: { token, apiKey } });
      const client = connectHttp(url, credentials);
      exchange.afterwards(() => client.close());
      return client;
    } catch (error) {
      throw this.settings.invalid(
        "The result of `getCredentials`",
        `usable: ${messageOf(error).replace(/\.$/, "")}`,
      );
    }
  }

  /** A program that has died since the last call is started again. */
  private async running({ command, args, env, cwd }: Program, exchange: Exchange): Promise<AgentClient> {
    const given = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
    exchange.quote = quoting({ transport: "stdio", command, args, cwd, env: Object.fromEntries(given) });
    const earlier = this.child;
    if (earlier && (await earlier.describe().catch(() => earlier.close()))) return earlier;
    if (this.isClosed) throw new Error("The app has closed.");
    if (!this.child || this.child === earlier) {
      this.child = spawnStdio(command, { args, cwd, env: { ...this.settings.host.processEnv, ...env } });
    }
    const { child } = this;
    await child.describe();
    return child;
  }

  private remoteErrorOf(error: unknown, { quote }: Exchange): A2ARemoteError {
    const { name } = this.settings;
    const code = isAgentError(error) ? error.code : ErrorCodes.InternalError;
    if (code === ErrorCodes.AuthRequired) return new A2ACallerRejectedError(name);
    const words = quote(messageOf(error));
    return code === ErrorCodes.InternalError || code === ErrorCodes.RateLimited
      ? new A2ARemoteError("a2a.unavailable", name, `cannot be used: ${words}`)
      : new A2ARemoteError("a2a.refused", name, `refused the call: ${words}`);
  }
}

function programOf(settings: Settings): Program {
  const { command, args = [], env = {}, cwd } = settings.options;
  const isText = (value: unknown): value is string => typeof value === "string" && !value.includes("\0");
  if (!isText(command) || command.trim() === "") {
    throw settings.invalid("`command`", "a program's name or path");
  }
  if (!Array.isArray(args) || !args.every(isText)) throw settings.invalid("`args`", "a list of strings");
  if (cwd !== undefined && !isText(cwd)) throw settings.invalid("`cwd`", "a folder's path");
  if (!isRecord(env) || !Object.values(env).every((value) => value === undefined || isText(value))) {
    throw settings.invalid("`env`", "an object of strings");
  }
  return { command, args, cwd, env: env as Program["env"] };
}
