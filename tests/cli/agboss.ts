import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { REPOSITORY } from "../support/project.js";

export interface Invocation {
  cwd: string;
  env?: Record<string, string>;
  /** With `null`, it stays open. */
  stdin?: string | Uint8Array | null;
  /** Runs it on a pseudo-terminal, through util-linux's `script`. Then all that it prints is in `stdout`. */
  terminal?: boolean;
}

/** Starts the real command, with none of this machine's colour settings or model keys. */
export function startAgboss({ cwd, env, stdin = "", terminal }: Invocation, ...args: string[]) {
  const inherited = Object.entries(process.env).filter(([name]) => !/COLOR|^AGBOSS_|^OPENROUTER_/.test(name));
  const words = [process.execPath, join(REPOSITORY, "dist/cli.js"), ...args];
  const line = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  const [command = "", ...rest] = terminal ? ["script", "-qec", `exec ${line}`, "/dev/null"] : words;
  const child = spawn(command, rest, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
  });
  // The command may end without reading its input.
  child.stdin.on("error", () => undefined);
  if (stdin !== null) child.stdin.end(stdin);
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text));
  }
  return {
    child,
    ended: once(child, "close").then(([status]) => ({ status: status as number | null, ...printed })),
    async hasPrinted(text: string, name: "stdout" | "stderr" = "stdout") {
      while (!printed[name].includes(text)) await once(child[name], "data");
    },
  };
}

export function agboss(invocation: Invocation, ...args: string[]) {
  return startAgboss(invocation, ...args).ended;
}

/** With this in its environment, the command fails if it loads TypeScript. */
export const WITHOUT_TYPESCRIPT = {
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(`
    import { createRequire } from "node:module";
    process.on("exit", () => {
      const loaded = Object.keys(createRequire(process.argv[1]).cache);
      if (loaded.some((path) => path.endsWith("typescript.js"))) process.exitCode = 99;
    });`)}`,
};
