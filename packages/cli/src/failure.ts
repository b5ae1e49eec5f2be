import { inspect } from "node:util";
import { CommanderError } from "commander";
import { stderr } from "./terminal/output.js";
import { printable } from "./terminal/printable.js";

/** An error in the project or the run. */
export const EXIT_ERROR = 1;
const EXIT_USAGE = 2;

export interface FailureDetails extends ErrorOptions {
  /** What to try. */
  readonly fix?: string | undefined;
  /** A code of the error reference. */
  readonly code?: string | undefined;
}

/** A user's mistake. Thrown by a command, it is printed without a stack trace, and the exit code is 1. */
export class CommandError extends Error {
  readonly exitCode: number = EXIT_ERROR;
  readonly fix: string | undefined;
  readonly code: string | undefined;

  constructor(message: string, details: FailureDetails = {}) {
    super(message, details);
    this.fix = details.fix;
    this.code = details.code;
  }
}

/** A mistake in the command line itself. The exit code is 2. */
export class UsageError extends CommandError {
  override readonly exitCode = EXIT_USAGE;
}

/** Prints what a command threw, and gives the exit code. */
export function reportFailure(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_USAGE;
  const { red, bold } = stderr.colours;
  if (error instanceof CommandError) {
    stderr.line(`${red("error")}${error.code ? ` [${error.code}]` : ":"} ${printable(error.message)}`);
    if (error.fix) stderr.line(`  ${bold("fix:")} ${printable(error.fix)}`);
    return error.exitCode;
  }
  // A full disk or a folder that cannot be written is no fault of ours; anything else is, and needs its stack.
  const isFromSystem = error instanceof Error && "syscall" in error;
  stderr.line(`${red("error")}: ${printable(isFromSystem ? error.message : inspect(error))}`);
  return EXIT_ERROR;
}
