import type * as A2A from "@agboss/adapters/a2a";
import type * as Http from "@agboss/adapters/http";
import { takePort } from "@agboss/adapters/http-checks";
import type * as Mcp from "@agboss/adapters/mcp-entry";
import { CommandError } from "../failure.js";
import { isCoded } from "../session/run-failure.js";
import { stderr, stdout } from "../terminal/output.js";
import { printable } from "../terminal/printable.js";
import { type Protocol, PROTOCOLS, type ServeOptions } from "./options.js";
import { refuseFlags } from "./refusals.js";
import type { Host, Service } from "./service.js";
import { badTokens, callersIn } from "./tokens.js";

type Load = Host["load"];

const BINDINGS: Readonly<Record<Protocol, (load: Load) => Promise<Http.Binding>>> = {
  mcp: async (load) => (await load<typeof Mcp>("agboss/mcp")).mcpBinding(),
  agentcompose: async (load) => (await load<typeof Http>("agboss/http")).agentComposeBinding(),
  a2a: async (load) => (await load<typeof A2A>("agboss/a2a")).a2aBinding(),
};

export async function overHttp(
  { load, serviceOptions, open }: Host,
  options: ServeOptions,
): Promise<Service> {
  const { host, port, allowedHosts, allowedOrigins, publicUrl } = options;
  const http = await load<typeof Http>("agboss/http");
  const authenticate = authenticateBy(http, process.env.AGBOSS_TOKENS);
  const bindings = await bindingsOf(load, options.protocols);
  const address = { host, port, allowedHosts, allowedOrigins, publicUrl };
  const server = await takePort({ ...serviceOptions, ...address, authenticate }).catch(refuseFlags);
  try {
    server.answerWith(
      http.createHandler(await open(), { ...server.options, bindings: [...bindings.values()] }),
    );
  } catch (error) {
    await server.close();
    throw error;
  }

  for (const path of ["openapi.json", "chat", ...bindings.keys()]) {
    stderr.line(stderr.colours.dim(`  ${printable(server.url)}/${path}`));
  }
  if (!authenticate) stderr.line("AGBOSS_TOKENS is not set, so every program on this machine may call.");
  stdout.line(`Serving at ${printable(server.url)}`);
  return { ended: new Promise(() => undefined), close: () => server.close() };
}

function authenticateBy(http: typeof Http, tokens: string | undefined): Http.Authenticate | undefined {
  try {
    const callers = callersIn(tokens);
    return callers && http.bearerTokens(callers);
  } catch (error) {
    if (error instanceof CommandError || !isCoded(error)) throw error;
    // The name of a stray field may be a token, as in `{ "<token>": "ann" }`.
    const isStray = error.code === "option.unknown";
    throw badTokens(
      isStray ? "A caller has token, owner, tenant, roles and execution, and no other field." : error.message,
    );
  }
}

/** A protocol whose package is missing is left out, unless it was asked for. */
async function bindingsOf(
  load: Load,
  asked: readonly Protocol[] | undefined,
): Promise<Map<Protocol, Http.Binding>> {
  const bindings = new Map<Protocol, Http.Binding>();
  for (const protocol of asked ?? PROTOCOLS) {
    try {
      bindings.set(protocol, await BINDINGS[protocol](load));
    } catch (error) {
      if (asked || !isCoded(error) || error.code !== "a2a.missing-sdk") throw error;
    }
  }
  return bindings;
}
