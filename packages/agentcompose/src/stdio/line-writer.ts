import type { Writable } from "node:stream";

type Write = (line: string, done: () => void) => void;

/** Writes one message a line, and holds its senders back while the reader is behind. */
export class LineWriter {
  readonly #write: Write;
  readonly #waiting = new Set<() => void>();
  #isBroken = false;

  /** `onBroken` is called when the reader has gone. Later messages are dropped. */
  constructor(output: Writable, onBroken: () => void) {
    this.#write = output === process.stdout ? claimStdout() : (line, done) => output.write(line, done);
    const broken = (): void => {
      this.#isBroken = true;
      for (const done of this.#waiting) done();
      onBroken();
    };
    output.on("error", broken).on("close", broken);
  }

  /** Resolves when the line has left this process. It throws at once if the message is not JSON. */
  send(message: object): Promise<void> {
    const line = `${JSON.stringify(message)}\n`;
    return new Promise((resolve) => {
      if (this.#isBroken) return resolve();
      const done = (): void => {
        this.#waiting.delete(done);
        resolve();
      };
      this.#waiting.add(done);
      this.#write(line, done);
    });
  }
}

let writeToStdout: Write | undefined;

/** Keeps stdout for the protocol. Whatever else the process writes there, as `console.log` does, goes to stderr. */
function claimStdout(): Write {
  if (writeToStdout) return writeToStdout;
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  // Earlier output may have left a line open.
  if (stdout.bytesWritten > 0) write("\n");
  stdout.write = (...args: unknown[]): boolean => {
    stderr.write(...(args as Parameters<typeof stderr.write>));
    // A writer that was told to wait would wait for stdout to drain, not for stderr.
    return true;
  };
  return (writeToStdout = write);
}
