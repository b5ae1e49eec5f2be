import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

const DEBIAN = "/usr/lib/postgresql";

/** The folder of PostgreSQL's server programs: on the PATH, or where Debian keeps them. */
function findPrograms() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [
    ...(process.env.PATH ?? "").split(delimiter),
    ...versions.map((name) => join(DEBIAN, name, "bin")),
  ];
  const found = folders.find((folder) =>
    ["initdb", "postgres"].every((name) => existsSync(join(folder, name))),
  );
  if (!found)
    throw new Error(
      "These tests need PostgreSQL's `initdb` and `postgres`. Install it, or add them to the PATH.",
    );
  return found;
}

/** PostgreSQL refuses to run as root. */
function serverUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** A loopback port that nothing listens on. */
export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

/** Creates a PostgreSQL cluster in a temporary folder, and starts it on a loopback port. */
export async function startServer() {
  const programs = findPrograms();
  const user = serverUser();
  const folder = mkdtempSync(join(tmpdir(), "agboss-postgres-"));
  const password = randomUUID();
  writeFileSync(join(folder, "password"), password);
  if (user) for (const path of [folder, join(folder, "password")]) chownSync(path, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: "C" } };
  const port = await freePort();
  let server: ChildProcess | undefined;

  async function start() {
    // Tests end processes, not the machine, so what has reached the kernel is safe.
    const settings = [`port=${port}`, "listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off"];
    const child = spawn(
      join(programs, "postgres"),
      ["-D", "data", ...settings.flatMap((line) => ["-c", line])],
      {
        ...options,
        stdio: ["ignore", "ignore", "pipe"],
      },
    );
    server = child;
    await new Promise<void>((resolve, reject) => {
      let log = "";
      const read = (text: string) => {
        log += text;
        if (!log.includes("ready to accept connections")) return;
        child.stderr.off("data", read).resume();
        resolve();
      };
      child.stderr.setEncoding("utf8").on("data", read);
      child.on("error", reject).on("close", () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
    });
  }

  /** A `crash` skips the checkpoint, so that the next start has to recover. */
  async function stop(how: "orderly" | "crash" = "orderly") {
    if (!server || server.exitCode !== null || server.signalCode !== null) return;
    server.kill(how === "crash" ? "SIGQUIT" : "SIGINT");
    await once(server, "close");
  }

  async function remove() {
    await stop("crash");
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    const flags = [
      "--username=agboss",
      "--pwfile=password",
      "--auth=scram-sha-256",
      "--encoding=UTF8",
      "--no-sync",
    ];
    await promisify(execFile)(join(programs, "initdb"), ["-D", "data", ...flags], options);
    await start();
  } catch (error) {
    await remove();
    throw error;
  }
  return { url: `postgres://agboss:${password}@127.0.0.1:${port}/postgres`, start, stop, remove };
}
