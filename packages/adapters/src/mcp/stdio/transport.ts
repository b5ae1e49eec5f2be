import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { messageOf } from "@agboss/runtime";
import { getDefaultEnvironment } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ReadBuffer, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import spawn from "cross-spawn";
import { settlesWithin } from "../../signals.js";
import { DeliveryError, type ServerTransport } from "../delivery.js";
import type { StdioAddress } from "../settings.js";
import { HAS_GROUPS, ProcessGroup } from "./process-group.js";

/** How long each way of asking a child to stop is given. */
const GRACE_MS = 1000;
const MAX_LOG = 16_384;

/**
 * A server as a child process. The SDK's own transport signals only the child, which leaves the server behind when
 * that is a wrapper such as npx, and does not tell whether a message was written.
 */
export class ChildTransport implements ServerTransport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  ending: string | undefined;
  log = "";
  private running: Running | undefined;
  private closing: Promise<void> | undefined;
  /** We began to stop it while it still took messages. */
  private isDismissed = false;
  private writes: Promise<unknown> = Promise.resolve();
  private readonly buffer = new ReadBuffer();

  constructor(private readonly address: StdioAddress) {}

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.address;
    try {
      const child = spawn(command, args, {
        cwd,
        env: { ...getDefaultEnvironment(), ...env },
        detached: HAS_GROUPS,
        windowsHide: true,
      }) as ChildProcessWithoutNullStreams;
      if (child.pid !== undefined) this.running = this.watch(child, new ProcessGroup(child.pid));
      await once(child, "spawn");
    } catch (error) {
      throw new DeliveryError("unsent", spawnFault(error, this.address));
    }
  }

  /** One write at a time: Node fails a batch as a whole, even if its first messages have arrived. */
  send(message: JSONRPCMessage): Promise<void> {
    const written = this.writes.then(() => this.write(serializeMessage(message)));
    this.writes = written.catch(() => undefined);
    return written;
  }

  close(): Promise<void> {
    const child = this.running?.child;
    this.isDismissed ||= !this.closing && !!child?.stdin.writable && !child.stdout.readableEnded;
    return (this.closing ??= this.stop());
  }

  private watch(child: ChildProcessWithoutNullStreams, group: ProcessGroup): Running {
    const { stdin, stdout, stderr } = child;
    stdout.on("data", (chunk: Buffer) => this.read(chunk));
    stderr.setEncoding("utf8").on("data", (text: string) => (this.log = (this.log + text).slice(-MAX_LOG)));
    // A write's callback gets its error, and `exit` tells the rest.
    for (const emitter of [child, stdin, stdout, stderr]) emitter.on("error", () => undefined);
    // An idle server does not keep the process alive.
    for (const handle of [child, stdin, stdout, stderr]) (handle as Socket).unref();
    stdout.on("end", () => void this.close());
    const exited = new Promise<void>((resolve) => {
      child.on("exit", (code, signal) => {
        // A child that we stopped has no more to tell than that.
        if (!this.isDismissed) {
          this.ending ??=
            code === null ? `it was ended by ${signal ?? "a signal"}.` : `it exited with code ${code}.`;
        }
        resolve();
        void this.close();
      });
    });
    const drained = new Promise<void>((resolve) => child.on("close", () => resolve()));
    return { child, group, exited, drained };
  }

  private write(line: string): Promise<void> {
    const stdin = this.running?.child.stdin;
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new DeliveryError("unsent", "it no longer reads its input."));
      if (stdin?.writable) stdin.write(line, (error) => (error ? fail() : resolve()));
      else fail();
    });
  }

  private read(chunk: Buffer): void {
    try {
      this.buffer.append(chunk);
    } catch {
      this.ending ??= "it sent a message of more than 10 MB.";
      void this.close();
    }
    for (;;) {
      try {
        const message = this.buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Many a server prints a banner on its stdout. The line has been consumed.
      }
    }
  }

  /** The end of its input, then SIGTERM, then SIGKILL, as the protocol asks. */
  private async stop(): Promise<void> {
    if (this.running) {
      const { child, group, exited, drained } = this.running;
      void this.writes.then(() => child.stdin.end());
      await settlesWithin(exited, GRACE_MS);
      group.signal("SIGTERM");
      // A wrapper's own child has the same pipes, which close when the last of them is gone.
      await settlesWithin(drained, GRACE_MS);
      group.kill();
      await settlesWithin(drained, GRACE_MS);
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      await settlesWithin(this.writes, GRACE_MS);
    }
    this.onclose?.();
  }
}

interface Running {
  readonly child: ChildProcessWithoutNullStreams;
  readonly group: ProcessGroup;
  readonly exited: Promise<void>;
  /** Settles when it has exited and all of its output is read. */
  readonly drained: Promise<void>;
}

function spawnFault(error: unknown, { command, cwd }: StdioAddress): string {
  const { code = messageOf(error) } = error as NodeJS.ErrnoException;
  if (cwd !== undefined && !existsSync(cwd)) return "its `cwd` does not exist.";
  // What follows a space may be arguments, and so hold a secret.
  const [program, ...rest] = command.split(" ");
  const shown = JSON.stringify(rest.length > 0 ? `${program ?? ""} …` : command);
  if (code !== "ENOENT") return `its command ${shown} cannot be run (${code}).`;
  const advice =
    rest.length > 0 ? "No shell reads it, so its arguments go in `args`." : "Install it, or give its path.";
  return `its command ${shown} was not found. ${advice}`;
}
