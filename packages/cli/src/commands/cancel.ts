import type { Command } from "commander";
import {
  appOption,
  envOption,
  id,
  ownerOption,
  profileOption,
  projectOption,
  tenantOption,
} from "../options.js";
import type { CancelOptions } from "../runs/cancel.js";

export function registerCancel(program: Command): void {
  program
    .command("cancel")
    .description("stop a thread's run, in whichever process it is, and undo its steps")
    .argument("<thread>", "the id of the thread", id)
    .option("--force", "drop a run that today's code cannot replay, even if steps stay not undone")
    .addOption(ownerOption())
    .addOption(tenantOption())
    .addOption(appOption())
    .addOption(envOption())
    .addOption(profileOption())
    .addOption(projectOption())
    .option("--json", "print the outcome, or the error, as JSON")
    .action(async (thread: string, options: CancelOptions) => {
      await (await import("../runs/cancel.js")).cancel(thread, options);
    });
}
