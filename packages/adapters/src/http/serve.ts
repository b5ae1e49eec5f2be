import { DEFAULT_HOST, isLoopback, listen, ListenError, ownHosts } from "@agboss/agentcompose";
import { AgbossError, type App, invalid } from "@agboss/runtime";
import { handlerOf } from "./handler.js";
import { checkOptions, type HandlerOptions } from "./options.js";

export interface ServeOptions extends HandlerOptions {
  /** `127.0.0.1` by default. One that other machines can reach needs `authenticate`. */
  readonly host?: string | undefined;
  /** A free port by default. */
  readonly port?: number | undefined;
}

export interface Server {
  /** With `basePath`, and without a slash at the end. */
  readonly url: string;
  /** Stops listening, and cuts the responses that are still open after a second. To drain, close the app first. */
  close(): Promise<void>;
}

const CODES = {
  unauthenticated: "serve.needs-authentication",
  "bad-port": "option.invalid",
  unavailable: "serve.cannot-listen",
} as const;

/** Serves an app's workflows with Node's HTTP server. */
export async function serve(app: App, options: ServeOptions = {}): Promise<Server> {
  checkOptions("serve", options, ["host", "port"]);
  const { host = DEFAULT_HOST, port, authenticate, onError, allowedHosts = [], basePath = "" } = options;
  if (typeof host !== "string" || host === "") throw invalid("`host` of serve", "a name or an address");
  const own = authenticate && !isLoopback(host) ? ownHosts(host) : [];
  const handler = handlerOf(app, "serve", { ...options, allowedHosts: [...allowedHosts, ...own] });
  try {
    const listening = await listen(handler, { host, port, onError, isAuthenticated: !!authenticate });
    return {
      url: listening.url + encodeURI(basePath.replace(/\/$/, "")),
      async close() {
        await Promise.all([listening.close(), handler.close()]);
      },
    };
  } catch (error) {
    await handler.close();
    throw error instanceof ListenError ? new AgbossError(CODES[error.reason], error.message) : error;
  }
}
