import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BENCH, GENERATED } from "./paths.js";

const TIME_LIMIT_MS = 300_000;

/** Nothing else reaches a sample: no key, no proxy and no NODE_OPTIONS. */
const SAMPLE_ENV = {
  NODE_ENV: "production",
  DO_NOT_TRACK: "1",
  LANGSMITH_TRACING: "false",
  MASTRA_OFFLINE: "true",
  MASTRA_TELEMETRY_DISABLED: "1",
  OPENAI_AGENTS_DISABLE_TRACING: "1",
};

/** Gives the command's output, or throws with what it said. */
export function execute(command, args, options) {
  const { status, signal, error, stdout, stderr } = spawnSync(command, args, {
    encoding: "utf8",
    timeout: TIME_LIMIT_MS,
    killSignal: "SIGKILL",
    maxBuffer: 2 ** 26,
    ...options,
  });
  if (status === 0) return stdout;
  // Node quotes the line that threw, which in a bundle is most of a file.
  const lines = `${stderr ?? ""}${stdout ?? ""}`
    .split("\n")
    .filter((line) => line.trim() && line.length < 1000);
  const reason = error?.code ?? signal ?? `exit code ${status}`;
  throw new Error([`${command} failed with ${reason}`, ...lines.slice(0, 20)].join("\n"));
}

/** Runs one of `probes/` in a fresh process, and gives its figures. */
export function sample(node, probe, options, flags = []) {
  const guard = pathToFileURL(join(BENCH, "probes/offline.js")).href;
  const args = [...flags, "--import", guard, join(BENCH, `probes/${probe}.js`), JSON.stringify(options)];
  const env = { ...SAMPLE_ENV, ...(options.url && { BENCH_ALLOWED_ADDRESS: new URL(options.url).host }) };
  return JSON.parse(execute(node, args, { env, cwd: GENERATED }).trimEnd().split("\n").at(-1));
}

/** Gives the base URL of a scripted model server, which ends with this process. */
export async function startModelServer(node) {
  const server = spawn(node, [join(BENCH, "model-server.js")], {
    stdio: ["pipe", "pipe", "inherit"],
    env: {},
  });
  const [port] = await Promise.race([once(server.stdout, "data"), once(server, "exit").then(() => [])]);
  if (!port) throw new Error("The scripted model server did not start.");
  for (const handle of [server, server.stdin, server.stdout]) handle.unref();
  return `http://127.0.0.1:${Number(port)}/v1`;
}
