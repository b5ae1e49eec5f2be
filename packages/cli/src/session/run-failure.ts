import { pathToFileURL, fileURLToPath } from "node:url";
import { join, sep } from "node:path";
import { inspect } from "node:util";
import type { Compensation, RunReport, Spend } from "@agboss/runtime";
import { shownPath } from "../terminal/paths.js";

const MOST_CAUSES = 10;

/** It has the details of a run only if one began. */
export type CodedError = Error & { readonly code: string } & Partial<RunReport>;

/** A failed command, as `--json` prints it. */
export interface RunFailure {
  readonly code: string;
  readonly message: string;
  readonly fix?: string;
  /** What was thrown underneath, outermost first. */
  readonly causes: readonly string[];
  /** Where the project's own code threw, as `file:line:column`. */
  readonly location?: string | undefined;
  readonly path?: readonly string[];
  readonly spend?: Spend;
  readonly compensations?: readonly Compensation[];
  /** The command that continues the run from what failed. */
  readonly retry?: string;
}

/** What the errors of the runtime and of the command carry that is of use to a caller. */
const DETAILS = [
  "fix",
  "node",
  "issues",
  "violations",
  "diagnostics",
  "executionId",
  "thread",
  "path",
  "spend",
  "compensations",
  "retry",
];

/**
 * Whether an error is agboss's or the system's, rather than a fault that needs its stack. The runtime is the project's
 * own copy, so its errors are known by their codes, which unlike Node's are in lower case, and not by their class.
 */
export function isCoded(error: unknown): error is CodedError {
  if (!(error instanceof Error && "code" in error && typeof error.code === "string")) return false;
  return /^[a-z]/.test(error.code) || "syscall" in error || "violations" in error;
}

export function failureOf(error: CodedError, directory: string): RunFailure {
  const causes = causesOf(error);
  return {
    code: error.code,
    message: error.message,
    causes: causes.map(summaryOf),
    location: causes.map((cause) => locationOf(cause, directory)).findLast(Boolean),
    ...Object.fromEntries(Object.entries(error).filter(([key]) => DETAILS.includes(key))),
  };
}

function causesOf(error: Error): unknown[] {
  const causes: unknown[] = [];
  let at: unknown = error;
  while (at instanceof Error && at.cause !== undefined && causes.length < MOST_CAUSES) {
    at = at.cause;
    if (causes.includes(at)) break;
    causes.push(at);
  }
  return causes;
}

function summaryOf(thrown: unknown): string {
  if (thrown instanceof Error) return thrown.message || thrown.name;
  return typeof thrown === "string" ? thrown : inspect(thrown, { depth: 1, breakLength: Infinity });
}

/** The first frame of the stack that is in the project's own files. Source maps have already been applied. */
function locationOf(thrown: unknown, directory: string): string | undefined {
  if (!(thrown instanceof Error) || typeof thrown.stack !== "string") return undefined;
  const folder = join(directory, sep);
  const { href } = pathToFileURL(folder);
  for (const frame of thrown.stack.split("\n").filter((line) => /^\s+at /.test(line))) {
    const isUrl = frame.includes(href);
    const start = frame.indexOf(isUrl ? href : folder);
    const [, file, position] = /^(.+)(:\d+:\d+)\)?$/.exec(start === -1 ? "" : frame.slice(start)) ?? [];
    if (!file || !position) continue;
    const path = isUrl ? fileURLToPath(file) : file;
    if (!path.slice(folder.length).split(sep).includes("node_modules")) return shownPath(path) + position;
  }
  return undefined;
}
