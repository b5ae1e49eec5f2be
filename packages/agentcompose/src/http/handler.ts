/** An HTTP server in the terms of the Fetch standard, as Hono, Next.js and `toNodeListener` take it. */
export type FetchHandler = (request: Request) => Response | Promise<Response>;

type HeaderMap = Readonly<Record<string, string>>;

export function jsonResponse(body: unknown, status = 200, headers: HeaderMap = {}): Response {
  return new Response(JSON.stringify(body), {
    status,
    headers: { "content-type": "application/json", "cache-control": "no-store", ...headers },
  });
}

export function textResponse(text: string, status: number): Response {
  return new Response(`${text}\n`, { status, headers: { "content-type": "text/plain; charset=utf-8" } });
}
