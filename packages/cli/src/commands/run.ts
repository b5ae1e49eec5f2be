import type { Command } from "commander";
import { executionOption, id, ownerOption, tenantOption, withAppOptions } from "../options.js";
import type { RunOptions } from "../run/run.js";

export function registerRun(program: Command): void {
  const command = program
    .command("run")
    .description("run a workflow from one of its starts, building first if needed")
    .argument("<start>", "the name of a @WorkflowStart")
    .option("--input <json>", "the start's input: JSON, @file, or - for standard input")
    .option("--thread <id>", "the id of the run's thread (default: a new one)", id)
    .addOption(ownerOption())
    .addOption(tenantOption())
    .addOption(executionOption());
  withAppOptions(command)
    .option("--json", "print the result object, or the error, as JSON")
    .action(async (start: string, options: RunOptions) => {
      const { run } = await import("../run/run.js");
      await run(start, options);
    });
}
