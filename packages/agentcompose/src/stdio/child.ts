import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { within } from "../support/timers.js";
import { AgentError, ErrorCodes } from "../wire/errors.js";
import { type Line, linesOf } from "./lines.js";

export interface ChildOptions {
  readonly args?: readonly string[] | undefined;
  /** Laid over this process's environment. A variable that is `undefined` is left out. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  readonly cwd?: string | undefined;
  /** How long `close()` waits for the agent to exit before SIGTERM, and again before SIGKILL: 5000 by default. */
  readonly graceMs?: number | undefined;
}

/** How long output may stay open after the process has exited, as it does when a grandchild holds it. */
const LAST_OUTPUT_MS = 1000;

/** An agent's process, which takes lines and gives lines. */
export class Child {
  /** Resolves, with the reason, when the process is gone and all its lines are delivered. */
  readonly gone: Promise<AgentError>;
  readonly #process: ChildProcessByStdio<Writable, Readable, null> | undefined;
  readonly #exited: Promise<AgentError>;
  readonly #graceMs: number;
  #stopping: Promise<void> | undefined;

  constructor(command: string, options: ChildOptions, maxBytes: number, onLine: (line: Line) => void) {
    const { args = [], env, cwd, graceMs = 5000 } = options;
    this.#graceMs = graceMs;
    try {
      const child = spawn(command, args, {
        cwd,
        env: { ...process.env, ...env },
        stdio: ["pipe", "pipe", "inherit"],
      });
      this.#exited = new Promise((resolve) => {
        child.on("exit", (exitCode, signal) => resolve(exitError(command, exitCode, signal)));
        child.on("error", (error) => {
          if (child.pid === undefined) resolve(spawnError(command, error));
        });
      });
      // Writing to a dead process fails, and its exit says why.
      child.stdin.on("error", () => undefined);
      this.#process = child;
      this.gone = this.#watch(child.stdout, maxBytes, onLine);
    } catch (error) {
      this.gone = this.#exited = Promise.resolve(spawnError(command, error));
    }
  }

  send(message: object): void {
    this.#process?.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Ends the input, which asks the agent to exit, and then insists. */
  stop(): Promise<void> {
    return (this.#stopping ??= this.#stop());
  }

  async #stop(): Promise<void> {
    this.#process?.stdin.end();
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      if (await within(this.#graceMs, this.#exited)) return;
      this.#process?.kill(signal);
    }
  }

  async #watch(output: Readable, maxBytes: number, onLine: (line: Line) => void): Promise<AgentError> {
    const read = (async () => {
      for await (const line of linesOf(output, maxBytes)) onLine(line);
    })().catch(() => undefined);
    // A process without output can never answer again.
    void read.then(() => this.stop());
    const reason = await this.#exited;
    await within(LAST_OUTPUT_MS, read);
    output.destroy();
    return reason;
  }
}

function exitError(command: string, exitCode: number | null, signal: string | null): AgentError {
  const how = exitCode === null ? `was ended by ${signal ?? "a signal"}` : `exited with code ${exitCode}`;
  return new AgentError(ErrorCodes.InternalError, `The agent's process (${command}) ${how}.`, {
    exitCode,
    signal,
  });
}

/** Node's own message may quote an argument or a variable, so only its code is passed on. */
function spawnError(command: string, error: unknown): AgentError {
  const { code = "unknown" } = error as NodeJS.ErrnoException;
  const message = `The agent's process (${command}) could not be started: ${code}. Check the command, \`args\` and \`cwd\`.`;
  return new AgentError(ErrorCodes.InternalError, message, { code });
}
