import type { Command } from "commander";
import type { ChatOptions } from "../chat/chat.js";
import {
  appOption,
  envOption,
  executionOption,
  id,
  ownerOption,
  profileOption,
  projectOption,
  tenantOption,
} from "../options.js";

export function registerChat(program: Command): void {
  program
    .command("chat")
    .description("talk to a workflow on one thread, and answer its pauses as they come")
    .argument("[start]", "a @WorkflowStart that takes text (default: the only one)")
    .option("--thread <id>", "the thread to continue, or to begin (default: a new one)", id)
    .addOption(ownerOption())
    .addOption(tenantOption())
    .addOption(executionOption())
    .addOption(appOption())
    .addOption(envOption())
    .addOption(profileOption())
    .addOption(projectOption())
    .action(async (start: string | undefined, options: ChatOptions) => {
      await (await import("../chat/chat.js")).chat(start, options);
    });
}
