import { DEFAULT_HOST, isLoopback, listen, ListenError, ownHosts } from "@agboss/agentcompose";
import { AgbossError, invalid } from "@agboss/runtime";
import { allowedBy } from "./access.js";
import type { Handler } from "./handler.js";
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

/** A port that is held for a handler. Requests wait until it has one. */
export interface Port extends Server {
  /** What to make the handler with. */
  readonly options: HandlerOptions;
  /** From now on, closing the port closes the handler. */
  answerWith(handler: Handler): void;
}

const CODES = {
  unauthenticated: "serve.needs-authentication",
  "bad-port": "option.invalid",
  unavailable: "serve.cannot-listen",
} as const;

/** Does all of `serve` that needs no app, so that a mistake can be refused before one is opened. */
export async function takePort(given: ServeOptions): Promise<Port> {
  checkOptions("serve", given, ["host", "port"]);
  const { host = DEFAULT_HOST, port, ...rest } = given;
  const { authenticate, onError, allowedHosts = [], basePath = "" } = rest;
  if (typeof host !== "string" || host === "") throw invalid("`host` of serve", "a name or an address");
  const own = authenticate && !isLoopback(host) ? ownHosts(host) : [];
  const options = { ...rest, allowedHosts: [...allowedHosts, ...own] };
  allowedBy("serve", options);

  let settle!: (handler: Handler | undefined) => void;
  const settled = new Promise<Handler | undefined>((resolve) => (settle = resolve));
  const answer = async (request: Request): Promise<Response> =>
    (await settled)?.(request) ?? new Response(null, { status: 503 });
  const listening = await listen(answer, { host, port, onError, isAuthenticated: !!authenticate }).catch(
    (error: unknown) => {
      throw error instanceof ListenError ? new AgbossError(CODES[error.reason], error.message) : error;
    },
  );
  return {
    url: listening.url + encodeURI(basePath.replace(/\/$/, "")),
    options,
    answerWith: settle,
    async close() {
      settle(undefined);
      await Promise.all([listening.close(), settled.then((handler) => handler?.close())]);
    },
  };
}
