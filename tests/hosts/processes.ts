import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { REPOSITORY } from "../support/project.js";

export const CLI = join(REPOSITORY, "dist/cli.js");
export const TSPC = join(REPOSITORY, "node_modules/ts-patch/bin/tspc.js");

/** Starts Node in a folder. Its stdout and stderr are read together, and it is stopped when the test ends. */
export function startNode(directory: string, ...args: string[]) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VITEST|NODE_ENV$|FORCE_COLOR$)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), NO_COLOR: "1" };
  const child = spawn(process.execPath, args, { cwd: directory, env, stdio: ["ignore", "pipe", "pipe"] });
  let [output, stdout, read] = ["", "", 0];
  let wake = () => {};
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (stream === child.stdout) stdout += text;
      wake();
    });
  }
  let hasEnded = false;
  const ended = once(child, "close").then(([status]) => {
    hasEnded = true;
    wake();
    return { status: status as number | null, output, stdout };
  });
  onTestFinished(async ({ task }) => {
    if (!hasEnded && task.result?.state === "fail") console.error(output);
    child.kill("SIGKILL");
    await ended;
  });

  /** What was printed since the last call, up to the end of the next match. */
  async function until(pattern: RegExp) {
    for (;;) {
      const match = pattern.exec(output.slice(read));
      if (match) return output.slice(read, (read += match.index + match[0].length));
      if (hasEnded) throw new Error(`The process ended before printing ${pattern}:\n${output}`);
      await new Promise<void>((resolve) => (wake = resolve));
    }
  }
  return { until, ended, interrupt: () => (child.kill("SIGINT"), ended) };
}

export function runNode(directory: string, ...args: string[]) {
  return startNode(directory, ...args).ended;
}

/** What Node prints to stdout. Any other exit code than 0 is thrown, with all the output. */
export async function printedBy(directory: string, ...args: string[]) {
  const { status, output, stdout } = await runNode(directory, ...args);
  if (status !== 0) throw new Error(`node ${args.join(" ")} exited with ${status}:\n${output}`);
  return stdout.trim();
}
