import { guard, readJsonBody } from "@agboss/agentcompose";
import { known } from "@agboss/core";
import { type App, messageOf } from "@agboss/runtime";
import { type Principal, WorkflowService } from "../serving/index.js";
import { allowedBy } from "./access.js";
import { type Authenticate, type AuthScheme, checkPrincipal } from "./authentication.js";
import { chatProtocol } from "./chat/routes.js";
import { jsonProtocol } from "./json/routes.js";
import { checkOptions, type HandlerOptions } from "./options.js";
import { type Bound, protocolOf, type Refusal } from "./protocol.js";
import { foreign, NO_ROUTE, refusalOf, refuseInJson, UNAUTHENTICATED, wrongMethod } from "./refusals.js";
import { type Match, routerOf } from "./router.js";

export interface Handler {
  (request: Request): Promise<Response>;
  /** Lets go of what the bindings hold. The app and its runs go on. */
  close(): Promise<void>;
}

/** Serves an app's workflows in the terms of the Fetch standard, as Hono, Next.js and `toNodeListener` take them. */
export function createHandler(app: App, options: HandlerOptions = {}): Handler {
  checkOptions("createHandler", options);
  return handlerOf(app, "createHandler", options);
}

export function handlerOf(app: App, caller: string, options: HandlerOptions): Handler {
  const { authenticate, bindings = [], maxBodyBytes: maxBytes, publicUrl } = options;
  const basePath = (options.basePath ?? "").replace(/\/$/, "");
  const service = new WorkflowService(app, caller, options);
  const authSchemes = schemesOf(authenticate);
  const host = { service, authSchemes, onError: service.onError };
  const further = bindings.map((binding) => known(protocolOf(binding), "a checked binding"));
  const all = [jsonProtocol, chatProtocol, ...further].map((protocol) => protocol(host));
  const find = routerOf(all, basePath);

  function refuse(
    bound: Bound | undefined,
    refusal: Refusal,
    headers: Record<string, string> = {},
  ): Response {
    const response = bound?.refuse?.(refusal) ?? refuseInJson(refusal);
    for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
    return response;
  }

  async function answer(request: Request, { bound, routes, params }: Match): Promise<Response> {
    const route = routes.get(request.method === "HEAD" ? "GET" : request.method);
    if (!route) {
      const allow = [...routes.keys()].join(", ");
      return refuse(bound, wrongMethod(allow), { allow });
    }
    try {
      const needsClient = authenticate && !route.isPublic;
      const client = needsClient ? await principalOf(authenticate, request) : undefined;
      if (needsClient && !client) {
        return refuse(bound, UNAUTHENTICATED, { "www-authenticate": challengeOf(authSchemes) });
      }
      const baseUrl = publicUrl?.replace(/\/$/, "") ?? new URL(request.url).origin + encodeURI(basePath);
      const readJson = (): Promise<unknown> => readJsonBody(request, { maxBytes });
      return await route.handle(request, { client, baseUrl, params, readJson });
    } catch (error) {
      // A body that its sender broke off is no failure of the server's.
      if (request.signal.aborted) return new Response(null, { status: 400 });
      const refusal = refusalOf(service, error);
      return refuse(bound, refusal, refusal.kind === "unavailable" ? { "retry-after": "1" } : {});
    }
  }

  const matchOf = (request: Request): Match | undefined => find(new URL(request.url).pathname);
  const allowed = allowedBy(caller, options);
  const guardFor = (bound: Bound | undefined): ((request: Request) => Promise<Response>) => {
    const handle = (request: Request): Promise<Response> | Response => {
      const match = matchOf(request);
      return match ? answer(request, match) : refuse(undefined, NO_ROUTE);
    };
    return guard(handle, allowed, (message) => refuse(bound, foreign(message)));
  };
  const unbound = guardFor(undefined);
  const guards = new Map<Bound | undefined, typeof unbound>(all.map((bound) => [bound, guardFor(bound)]));

  let closing: Promise<unknown> | undefined;
  return Object.assign((request: Request) => (guards.get(matchOf(request)?.bound) ?? unbound)(request), {
    async close() {
      await (closing ??= Promise.all(all.map(async (bound) => bound.close?.())));
    },
  });
}

function schemesOf(authenticate: Authenticate | undefined): readonly AuthScheme[] {
  if (!authenticate) return [];
  return authenticate.schemes?.length ? authenticate.schemes : [{ type: "bearer" }];
}

function challengeOf(schemes: readonly AuthScheme[]): string {
  return schemes
    .map((one) => (one.type === "bearer" ? "Bearer" : `ApiKey header="${one.header}"`))
    .join(", ");
}

/** Whatever goes wrong here is the server's fault, whichever code it has. */
async function principalOf(authenticate: Authenticate, request: Request): Promise<Principal | undefined> {
  try {
    const principal = await authenticate(request);
    if (!principal) return undefined;
    checkPrincipal("A principal", principal);
    return principal;
  } catch (cause) {
    throw new Error(`\`authenticate\` failed: ${messageOf(cause)}`, { cause });
  }
}
