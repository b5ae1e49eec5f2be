import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { freePort } from "./postgres-server.js";

const hasEnded = (child: ChildProcess) => child.exitCode !== null || child.signalCode !== null;

/**
 * Starts the development server of the `temporal` on the PATH, on a loopback port. A `durable` one keeps its data in a
 * file, so that it can be stopped and started again. `config` holds values of Temporal's dynamic configuration.
 */
export async function startTemporal({ durable = false, config = {} as Record<string, unknown> } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "agboss-temporal-"));
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  // No profile of the developer's is read, and the server asks nobody for its latest version.
  const options = {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, TEMPORAL_VERSION_CHECK_DISABLED: "1" },
  };
  const flags = [
    ...`server start-dev --headless --ip 127.0.0.1 --port ${port} --log-level error`.split(" "),
    ...(durable ? ["--db-filename", "temporal.db"] : []),
    ...Object.entries({ "frontend.enableServerVersionCheck": false, ...config }).flatMap(([key, value]) => [
      "--dynamic-config-value",
      `${key}=${JSON.stringify(value)}`,
    ]),
  ];
  let server: ChildProcess | undefined;

  const isReady = () =>
    promisify(execFile)("temporal", ["workflow", "count", "--address", address], options).then(
      () => true,
      () => false,
    );

  async function start() {
    const child = spawn("temporal", flags, { ...options, stdio: ["ignore", "ignore", "pipe"] });
    let log = "";
    child.stderr.setEncoding("utf8").on("data", (text) => (log = (log + text).slice(-10_000)));
    await once(child, "spawn").catch((cause: unknown) => {
      throw new Error("These tests need Temporal's CLI, `temporal`. Install it, or add it to the PATH.", {
        cause,
      });
    });
    server = child;
    do {
      await sleep(200);
      if (hasEnded(child)) throw new Error(`Temporal did not start:\n${log}`);
    } while (!(await isReady()));
  }

  async function stop(how: "orderly" | "crash" = "orderly") {
    if (!server || hasEnded(server)) return;
    server.kill(how === "crash" ? "SIGKILL" : "SIGINT");
    await once(server, "close");
  }

  async function remove() {
    await stop("crash");
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    await start();
  } catch (error) {
    await remove();
    throw error;
  }
  return { address, start, stop, remove };
}
