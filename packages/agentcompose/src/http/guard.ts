import { type FetchHandler, textResponse } from "./handler.js";
import { hostnameOf, isLoopback } from "./hosts.js";

export interface GuardOptions {
  /** The names that `Host` may hold besides loopback, on any port. `"*"` allows every name. */
  readonly allowedHosts?: readonly string[] | undefined;
  /** The origins of the web pages that may call, besides the server's own. `"*"` allows every page. */
  readonly allowedOrigins?: readonly string[] | undefined;
}

/**
 * Refuses requests with a foreign `Host`, which is how DNS rebinding shows, or a foreign `Origin`. Allowed origins get
 * CORS answers. `refuse` writes the 403 in the caller's protocol. A malformed option throws a `TypeError`.
 */
export function guard(
  handler: FetchHandler,
  options: GuardOptions = {},
  refuse: (message: string) => Response = (message) => textResponse(message, 403),
): (request: Request) => Promise<Response> {
  const { allowsHost, allowsOrigin } = matchersOf(options);

  return async (request) => {
    const host = request.headers.get("host") ?? new URL(request.url).host;
    if (!isLoopback(host) && !allowsHost(host)) {
      return refuse("This server does not answer to that Host. Its operator can add it to `allowedHosts`.");
    }
    const origin = request.headers.get("origin");
    if (origin === null || isSameHost(origin, host)) return handler(request);
    if (!allowsOrigin(origin)) {
      return refuse(
        "Pages of that Origin may not call this server. Its operator can add it to `allowedOrigins`.",
      );
    }
    return sharedWith(origin, preflight(request) ?? (await handler(request)));
  };
}

/** Throws what `guard` would. */
export function checkGuardOptions(options: GuardOptions): void {
  matchersOf(options);
}

function matchersOf(options: GuardOptions): Record<"allowsHost" | "allowsOrigin", (text: string) => boolean> {
  const allowsHost = matcher("allowedHosts", options.allowedHosts, hostnameOf, "agents.example.com");
  const allowsOrigin = matcher("allowedOrigins", options.allowedOrigins, originOf, "https://app.example.com");
  return { allowsHost, allowsOrigin };
}

function matcher(
  option: string,
  entries: unknown = [],
  canonical: (text: string) => string | undefined,
  example: string,
): (text: string) => boolean {
  const malformed = (): TypeError =>
    new TypeError(
      `\`${option}\` must list entries such as "${example}", or "*", not ${JSON.stringify(entries)}.`,
    );
  if (!Array.isArray(entries)) throw malformed();
  const allowed = new Set<string | undefined>();
  for (const entry of entries as unknown[]) {
    if (entry === "*") continue;
    const name = typeof entry === "string" && !entry.includes("*") ? canonical(entry) : undefined;
    if (name === undefined) throw malformed();
    allowed.add(name);
  }
  return entries.includes("*") ? () => true : (text) => allowed.has(canonical(text));
}

function originOf(text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const { protocol, host } = new URL(text);
  return host ? `${protocol}//${host}` : undefined;
}

/** The scheme is not compared, because a proxy that ends TLS hides it. */
function isSameHost(origin: string, host: string): boolean {
  return URL.canParse(origin) && new URL(origin).host === host.toLowerCase();
}

function preflight({ method, headers }: Request): Response | undefined {
  const wanted = headers.get("access-control-request-method");
  if (method !== "OPTIONS" || wanted === null) return undefined;
  return new Response(null, {
    status: 204,
    headers: {
      "access-control-allow-methods": wanted,
      "access-control-allow-headers": headers.get("access-control-request-headers") ?? "",
      "access-control-max-age": "600",
    },
  });
}

function sharedWith(origin: string, response: Response): Response {
  // The headers of a response may be immutable.
  const shared = new Response(response.body, response);
  shared.headers.set("access-control-allow-origin", origin);
  shared.headers.set("access-control-expose-headers", "*");
  shared.headers.append("vary", "Origin");
  return shared;
}
