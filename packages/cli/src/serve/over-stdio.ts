import { Writable } from "node:stream";
import type * as Http from "@agboss/adapters/http";
import { checkPrincipal } from "@agboss/adapters/http-checks";
import type * as Mcp from "@agboss/adapters/mcp-entry";
import { divertStdout } from "../terminal/output.js";
import type { ServeOptions } from "./options.js";
import { refuseFlags } from "./refusals.js";
import type { Host, Service } from "./service.js";

/** Gives the only way to stdout. Whatever else is printed from now on goes to stderr. */
export function takeStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  divertStdout();
  return new Writable({ write: (chunk: Uint8Array, _encoding, done) => void write(chunk, done) });
}

export async function overStdio(
  { load, serviceOptions, open }: Host,
  { stdio, owner, tenant }: ServeOptions,
  output: Writable,
): Promise<Service> {
  const streams = { output, principal: owner === undefined ? undefined : { owner, tenant } };
  try {
    if (streams.principal) checkPrincipal("The host", streams.principal);
  } catch (error) {
    refuseFlags(error);
  }
  const flush = (): Promise<void> => new Promise((resolve) => output.write("", () => resolve()));
  if (stdio === "mcp") {
    const { createMcpService } = await load<typeof Mcp>("agboss/mcp");
    const connection = await createMcpService(await open(), serviceOptions).connectStdio(streams);
    return { ended: connection.closed, close: () => connection.close().then(flush) };
  }
  const { serveAgentComposeStdio } = await load<typeof Http>("agboss/http");
  const ended = serveAgentComposeStdio(await open(), { ...serviceOptions, ...streams });
  // The results of the runs that were drained are on their way out.
  return { ended, close: () => new Promise(setImmediate).then(flush) };
}
