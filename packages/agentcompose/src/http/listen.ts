import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { FetchHandler } from "./handler.js";
import { bracketed, isLoopback, isWildcard } from "./hosts.js";
import { type NodeListenerOptions, toNodeListener } from "./node-listener.js";

export const DEFAULT_HOST = "127.0.0.1";

export interface ListenOptions extends NodeListenerOptions {
  /** `127.0.0.1` by default. */
  readonly host?: string | undefined;
  /** A free port by default. */
  readonly port?: number | undefined;
  /** Says that the handler authenticates its callers. Without it, only a loopback host is accepted. */
  readonly isAuthenticated?: boolean | undefined;
}

export interface Listening {
  /** The origin, such as `http://127.0.0.1:4000`. For a wildcard host, it is the loopback address. */
  readonly url: string;
  readonly port: number;
  readonly isLoopback: boolean;
  /** Takes no more connections, gives open responses `graceMs` (1000) to end, and cuts the rest. */
  close(graceMs?: number): Promise<void>;
}

/** A server could not start. The message names the cause and the fix. */
export class ListenError extends Error {
  override readonly name = "ListenError";

  constructor(
    readonly reason: "unauthenticated" | "bad-port" | "unavailable",
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

const CAUSES: Readonly<Record<string, string>> = {
  EADDRINUSE: "the port is in use. Choose another, or 0 for a free one",
  EACCES: "this user may not use the port. Choose one above 1023",
  EADDRNOTAVAIL: "the address is not one of this machine's. Choose another host",
  ENOTFOUND: "the name is unknown. Choose another host",
};

/** Serves a handler with Node's HTTP server. */
export async function listen(handler: FetchHandler, options: ListenOptions = {}): Promise<Listening> {
  const { host = DEFAULT_HOST, port = 0, isAuthenticated = false } = options;
  if (!Number.isInteger(port) || port < 0 || port > 65_535) {
    throw new ListenError("bad-port", `The port must be a whole number from 0 to 65535, not ${port}.`);
  }
  if (!isLoopback(host) && !isAuthenticated) {
    throw new ListenError(
      "unauthenticated",
      `Other machines can reach "${host}", so serving there needs authentication. Set it up, or use ${DEFAULT_HOST}.`,
    );
  }

  const server = createServer(toNodeListener(handler, options));
  try {
    await once(server.listen({ host: host.replace(/^\[(.*)\]$/, "$1"), port }), "listening");
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const text = `Cannot listen on ${bracketed(host)}:${port}: ${CAUSES[code] ?? message}.`;
    throw new ListenError("unavailable", text, { cause });
  }
  // Failing to accept a connection, as when descriptors run out, must not end the process.
  server.on("error", options.onError ?? console.error);

  async function close(graceMs: number): Promise<void> {
    const deadline = Date.now() + graceMs;
    // A connection that is kept alive stays open after its response, and nothing announces that it is idle.
    const sweeper = setInterval(() => {
      if (Date.now() < deadline) server.closeIdleConnections();
      else server.closeAllConnections();
    }, 10);
    await new Promise((resolve) => server.close(resolve));
    clearInterval(sweeper);
  }

  const bound = (server.address() as AddressInfo).port;
  let closing: Promise<void> | undefined;
  return {
    url: `http://${isWildcard(host) ? DEFAULT_HOST : bracketed(host)}:${bound}`,
    port: bound,
    isLoopback: isLoopback(host),
    close: (graceMs = 1000) => (closing ??= close(graceMs)),
  };
}
