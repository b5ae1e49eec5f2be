import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { onTestFinished, vi } from "vitest";
import { REPOSITORY } from "../support/project.js";

const REFERENCE = join(REPOSITORY, "node_modules/@modelcontextprotocol");
export const FILESYSTEM = join(REFERENCE, "server-filesystem/dist/index.js");
export const EVERYTHING = join(REFERENCE, "server-everything/dist/index.js");
export const SMALL = join(REPOSITORY, "tests/mcp/servers/stdio.js");

export const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** What the small server has written to its `--log`. */
export function logAt(path: string) {
  const lines = () => (existsSync(path) ? readFileSync(path, "utf8").trim().split("\n") : []);
  const pids = () => lines().flatMap((line) => (line.startsWith("started") ? [Number(line.slice(8))] : []));
  return {
    path,
    pids,
    events: () => lines().filter((line) => !line.startsWith("started")),
    running: () => pids().filter(isRunning),
  };
}

/** A process that has ended counts as gone, even if nothing has collected it yet. */
export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    return !(process.platform === "linux"
      ? /^State:\sZ.*^Threads:\s1$/ms.test(readFileSync(`/proc/${pid}/status`, "utf8"))
      : execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).includes("Z"));
  } catch {
    return false;
  }
}

/** Serves over streamable HTTP on the loopback address, with a new server for each session. */
export async function serve(newServer: () => { connect(transport: unknown): Promise<void> }, options = {}) {
  const sessions = new Map<unknown, StreamableHTTPServerTransport>();
  const listener = createServer(async (request, response) => {
    if (served.intercept?.(request, response)) return;
    const id = request.headers["mcp-session-id"];
    if (id) {
      const known = sessions.get(id);
      if (known) await known.handleRequest(request, response);
      else response.writeHead(served.expired).end("No valid session ID provided");
      return;
    }
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => `session-${++served.opened}`,
      onsessioninitialized: (made) => void sessions.set(made, transport),
      onsessionclosed: (closed) => void sessions.delete(closed),
      ...options,
    });
    await newServer().connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address() as AddressInfo;
  const served = {
    url: `http://127.0.0.1:${port}/mcp`,
    sessions,
    opened: 0,
    /** The status for a session that it does not know. */
    expired: 404,
    intercept: undefined as ((request: IncomingMessage, response: ServerResponse) => unknown) | undefined,
    cut: () => listener.closeAllConnections(),
    async stop() {
      sessions.clear();
      const closed = new Promise((resolve) => listener.close(resolve));
      listener.closeAllConnections();
      await closed;
    },
    start: () => once(listener.listen(port, "127.0.0.1"), "listening"),
  };
  onTestFinished(served.stop);
  return served;
}
