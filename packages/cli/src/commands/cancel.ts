import type { Command } from "commander";
import { id, ownerOption, tenantOption, withAppOptions } from "../options.js";
import type { CancelOptions } from "../runs/cancel.js";

export function registerCancel(program: Command): void {
  const command = program
    .command("cancel")
    .description("stop a thread's run, in whichever process it is, and undo its steps")
    .argument("<thread>", "the id of the thread", id)
    .option("--force", "drop a run that today's code cannot replay, even if steps stay not undone")
    .addOption(ownerOption())
    .addOption(tenantOption());
  withAppOptions(command)
    .option("--json", "print the outcome, or the error, as JSON")
    .action(async (thread: string, options: CancelOptions) => {
      await (await import("../runs/cancel.js")).cancel(thread, options);
    });
}
