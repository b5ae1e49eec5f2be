import { type AgentDefinition, defineAgent } from "../agent/define-agent.js";
import { AgentRuntime, type CloseOptions, RUNTIME_OPTIONS, type RuntimeOptions } from "../agent/runtime.js";
import { type SecretSource, secretsNamedBy } from "../config/secrets.js";
import { guard, type GuardOptions } from "../http/guard.js";
import { ownHosts } from "../http/hosts.js";
import { DEFAULT_HOST, listen } from "../http/listen.js";
import { checkOptions } from "../support/options.js";
import { authenticationOf, type HttpAuth } from "./auth.js";
import { type EndpointOptions, refusal, serviceHandler } from "./handler.js";

export interface HttpHandlerOptions extends EndpointOptions, GuardOptions, RuntimeOptions {
  /** Without it, everyone who reaches the server is the same caller. */
  readonly auth?: HttpAuth | undefined;
  /**
   * The secrets that callers may refer to. By default these are only the variables that `configSchema` itself refers
   * to, so that a remote caller cannot make the agent use any other.
   */
  readonly secrets?: SecretSource | undefined;
}

export interface HttpHandler {
  /** Answers a request, as Hono and Next.js expect. */
  readonly fetch: (request: Request) => Promise<Response>;
  /** Takes no more tasks, and cancels those that do not end in time. */
  close(options?: CloseOptions): Promise<void>;
}

export interface ServeHttpOptions extends HttpHandlerOptions {
  /** `127.0.0.1` by default. Any host but loopback needs `auth`. */
  readonly host?: string | undefined;
  /** A free port by default. */
  readonly port?: number | undefined;
}

export interface HttpServer {
  /** What `connectHttp` takes, such as `http://127.0.0.1:4000`. */
  readonly url: string;
  /** Takes no more tasks, cancels those that do not end in time, sends their last events and stops listening. */
  close(options?: CloseOptions): Promise<void>;
}

const HANDLER_OPTIONS = [
  ...["auth", "path", "endpoint", "allowedHosts", "allowedOrigins", "maxBytes", "maxDepth", "heartbeatMs"],
  ...RUNTIME_OPTIONS,
];

/** The agent as a Fetch-style handler, to mount in a server of your own. */
export function createHttpHandler(agent: AgentDefinition, options: HttpHandlerOptions = {}): HttpHandler {
  checkOptions("createHttpHandler", options, HANDLER_OPTIONS);
  return handlerOf(agent, options, []);
}

/** Serves the agent over HTTP. Each authenticated caller has its own configuration, tasks and idempotency keys. */
export async function serveHttp(agent: AgentDefinition, options: ServeHttpOptions = {}): Promise<HttpServer> {
  checkOptions("serveHttp", options, ["host", "port", ...HANDLER_OPTIONS]);
  const { host = DEFAULT_HOST, port, auth, onError } = options;
  const handler = handlerOf(agent, options, ownHosts(host));
  const server = await listen(handler.fetch, { host, port, onError, isAuthenticated: auth !== undefined });
  return {
    url: server.url,
    async close(closeOptions) {
      await handler.close(closeOptions);
      await server.close();
    },
  };
}

function handlerOf(
  agent: AgentDefinition,
  options: HttpHandlerOptions,
  boundHosts: readonly string[],
): HttpHandler {
  const { descriptor } = defineAgent(agent);
  const { maxActiveTasks, onError, allowedHosts = [], allowedOrigins } = options;
  const { endpoint = descriptor.endpoint, secrets = secretsNamedBy(descriptor.configSchema) } = options;
  const authentication = authenticationOf(descriptor.auth, options.auth);
  const runtime = new AgentRuntime(agent, { secrets, maxActiveTasks, onError });
  const handler = serviceHandler(runtime, { ...options, ...authentication, endpoint });
  const hosts = endpoint === undefined ? boundHosts : [...boundHosts, new URL(endpoint).host];
  return {
    fetch: guard(handler, { allowedHosts: hosts.concat(allowedHosts), allowedOrigins }, (text) =>
      refusal(403, text),
    ),
    close: (closeOptions) => runtime.close(closeOptions),
  };
}
