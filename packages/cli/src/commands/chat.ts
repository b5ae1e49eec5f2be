import type { Command } from "commander";
import type { ChatOptions } from "../chat/chat.js";
import { executionOption, id, ownerOption, tenantOption, withAppOptions } from "../options.js";

export function registerChat(program: Command): void {
  const command = program
    .command("chat")
    .description("talk to a workflow on one thread, and answer its pauses as they come")
    .argument("[start]", "a @WorkflowStart that takes text (default: the only one)")
    .option("--thread <id>", "the thread to continue, or to begin (default: a new one)", id)
    .addOption(ownerOption())
    .addOption(tenantOption())
    .addOption(executionOption());
  withAppOptions(command).action(async (start: string | undefined, options: ChatOptions) => {
    await (await import("../chat/chat.js")).chat(start, options);
  });
}
