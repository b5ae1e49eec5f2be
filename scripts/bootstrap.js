// Installs and builds with nothing but Node and npm, so that `npm start` and `npm test` work in a fresh clone.
// Both steps are skipped or cached when nothing has changed. Their output goes to stderr.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);
const read = (path) =>
  existsSync(new URL(path, root)) ? readFileSync(new URL(path, root), "utf8") : undefined;
const { packageManager } = JSON.parse(read("package.json"));

function pnpm(...args) {
  const { status } = spawnSync("npx", ["--yes", packageManager, ...args], {
    cwd: fileURLToPath(root),
    stdio: ["ignore", process.stderr, process.stderr],
    shell: process.platform === "win32",
    env: { ...process.env, CI: "true", TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
  });
  if (status !== 0) process.exit(status ?? 1);
}

if (read("node_modules/.pnpm/lock.yaml") !== read("pnpm-lock.yaml")) {
  pnpm("install", "--frozen-lockfile", "--ignore-scripts", "--loglevel=error");
}
pnpm("exec", "turbo", "run", "bundle", "--output-logs=errors-only");
