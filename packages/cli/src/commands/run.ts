import { type Command, InvalidArgumentError } from "commander";
import { appOption, projectOption } from "../options.js";
import type { RunOptions } from "../run/run.js";

export function registerRun(program: Command): void {
  program
    .command("run")
    .description("run a workflow from one of its starts, building first if needed")
    .argument("<start>", "the name of a @WorkflowStart")
    .option("--input <json>", "the start's input: JSON, @file, or - for standard input")
    .option("--thread <id>", "the id of the run's thread (default: a new one)", threadId)
    .addOption(appOption())
    .addOption(projectOption())
    .option("--json", "print the result object, or the error, as JSON")
    .action(async (start: string, options: RunOptions) => {
      const { run } = await import("../run/run.js");
      await run(start, options);
    });
}

function threadId(id: string): string {
  if (id === "") throw new InvalidArgumentError("An id cannot be empty.");
  return id;
}
