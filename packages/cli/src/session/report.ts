import { locateProject } from "@agboss/compiler/light";
import { CommandError, EXIT_ERROR, reportFailure } from "../failure.js";
import type { JsonOptions, ProjectOptions } from "../options.js";
import { stdout } from "../terminal/output.js";
import { printFailure } from "./print-run.js";
import { type CodedError, failureOf, isCoded } from "./run-failure.js";

/** The first thing reported is the outcome, and sets the exit code. A failure after it goes to stderr. */
export class Report {
  private hasOutcome = false;
  private readonly failures = new Set<unknown>();
  private readonly directory: string;

  constructor(private readonly options: ProjectOptions & JsonOptions) {
    this.directory = locateProject(options.project).directory;
  }

  /** Prints the value under `--json`, and otherwise leaves it to `print`. */
  result(value: unknown, print: () => void): void {
    this.hasOutcome = true;
    if (this.options.json) stdout.json(value);
    else print();
  }

  /** Shows a failure that the command gets over. */
  setback(error: CodedError): void {
    printFailure(failureOf(error, this.directory));
  }

  failure(error: unknown): void {
    if (error instanceof AggregateError) {
      for (const one of error.errors) this.failure(one);
      return;
    }
    if (this.failures.has(error)) return;
    if (this.failures.size === 0) {
      process.exitCode = error instanceof CommandError ? error.exitCode : EXIT_ERROR;
    }
    this.failures.add(error);

    const isJson = this.options.json && !this.hasOutcome;
    this.hasOutcome = true;
    if (isCoded(error)) {
      const failure = failureOf(error, this.directory);
      if (isJson) stdout.json({ error: failure });
      else printFailure(failure);
    } else {
      reportFailure(error);
      if (isJson) stdout.json({ error: { code: "run.internal", message: String(error), causes: [] } });
    }
  }
}
