import type { Command } from "commander";
import { appOption, envOption, profileOption, projectOption } from "../options.js";
import type { RagIndexOptions } from "../rag/index-bases.js";

export function registerRag(program: Command): void {
  program
    .command("rag")
    .description("work with the knowledge bases")
    .command("index")
    .description("bring the knowledge bases' indexes up to date")
    .option("--rag <name>", "only this knowledge base")
    .addOption(appOption())
    .addOption(envOption())
    .addOption(profileOption())
    .addOption(projectOption())
    .option("--json", "print the reports, or the error, as JSON")
    .action(async (options: RagIndexOptions) => {
      await (await import("../rag/index-bases.js")).indexBases(options);
    });
}
