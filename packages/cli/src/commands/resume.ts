import { type Command, Option } from "commander";
import { id, ownerOption, tenantOption, withAppOptions } from "../options.js";
import type { ResumeOptions } from "../pauses/resume.js";

const ANSWERS = ["approve", "reject", "reply", "answer"];

function answerOption(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts(ANSWERS.filter((name) => name !== option.name()));
}

export function registerResume(program: Command): void {
  const command = program
    .command("resume")
    .description("answer a pause of a thread's run, and go on with the run")
    .argument("<thread>", "the id of the thread", id)
    .addOption(answerOption("--approve", "approve the call"))
    .addOption(answerOption("--reject", "reject the call"))
    .addOption(answerOption("--reply <text>", "answer in words"))
    .addOption(answerOption("--answer <json>", "answer a question: JSON, @file, or - for standard input"))
    .option("--reason <text>", "why the call is approved or rejected")
    .option("--arguments <json>", "with --approve: the whole arguments to use instead")
    .option("--pause <id>", "the pause to answer, if several are open", id)
    .addOption(ownerOption())
    .addOption(new Option("--answered-by <id>", "who answers for a role").argParser(id).conflicts("owner"))
    .addOption(tenantOption());
  withAppOptions(command)
    .option("--json", "print the result object, or the error, as JSON")
    .action(async (thread: string, options: ResumeOptions) => {
      await (await import("../pauses/resume.js")).resume(thread, options);
    });
}
