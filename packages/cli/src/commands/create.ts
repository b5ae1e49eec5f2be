import type { Command } from "commander";
import type { CreateOptions } from "../create/create.js";

export function registerCreate(program: Command): void {
  program
    .command("create")
    .description("write a new project")
    .argument("<folder>", "the new folder, as a name or a path; its last part names the project")
    .option("--agboss <spec>", "what the project depends on for agboss (default: where this copy came from)")
    .option("--dry-run", "print what would be written, and write nothing")
    .option("--force", "write into a folder that is not empty, overwriting files of the same names")
    .action(async (folder: string, options: CreateOptions) => {
      const { create } = await import("../create/create.js");
      create(folder, options);
    });
}
