import picocolors from "picocolors";
import { printable } from "./printable.js";

export type Colours = ReturnType<typeof picocolors.createColors>;

/** Text is written as it is: pass whatever a user or a model wrote through `printable` first. */
export interface Output {
  readonly colours: Colours;
  readonly write: (text: string) => void;
  readonly line: (text?: string) => void;
  readonly json: (value: unknown) => void;
  /** Settles when all that was written has left the process. */
  readonly flushed: () => Promise<void>;
}

function hasColours(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return stream.isTTY && TERM !== "dumb";
}

function outputTo(stream: NodeJS.WriteStream): Output {
  // Bound now, so that results still arrive here after a command has diverted what users' code prints.
  const send = stream.write.bind(stream);
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early. The command still finishes its work and keeps its exit code.
    if (error.code === "EPIPE") return;
    process.exitCode = 1;
    if (stream !== process.stderr) stderr.line(`error: The output cannot be written: ${error.message}`);
  });
  return {
    // `isTTY` is undefined for a pipe, and for that picocolors would decide by itself.
    colours: picocolors.createColors(hasColours(stream) || false),
    write: (text) => void send(text),
    line: (text = "") => void send(`${text}\n`),
    json: (value) => void send(`${printable(JSON.stringify(value, undefined, 2))}\n`),
    flushed: () =>
      new Promise((resolve) => {
        send("", () => {
          resolve();
        });
      }),
  };
}

/** Results. */
export const stdout = outputTo(process.stdout);
/** Progress, notes and failures. */
export const stderr = outputTo(process.stderr);

/** From now on, what the project's code prints goes to stderr. Our own `stdout` still reaches the real one. */
export function divertStdout(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}
