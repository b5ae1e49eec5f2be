import type { Command } from "commander";
import { withAppOptions } from "../options.js";
import type { RagIndexOptions } from "../rag/index-bases.js";

export function registerRag(program: Command): void {
  const command = program
    .command("rag")
    .description("work with the knowledge bases")
    .command("index")
    .description("bring the knowledge bases' indexes up to date")
    .option("--rag <name>", "only this knowledge base");
  withAppOptions(command)
    .option("--json", "print the reports, or the error, as JSON")
    .action(async (options: RagIndexOptions) => {
      await (await import("../rag/index-bases.js")).indexBases(options);
    });
}
