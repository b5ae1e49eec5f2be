import type { Command } from "commander";
import { projectOption } from "../options.js";

export function registerExplain(program: Command): void {
  program
    .command("explain")
    .description("say what an error code means and how to fix it")
    .argument("[code]", "such as input.missing-on-path (default: list every code)")
    // Codes mean the same in every project, but a script may pass its project to every command.
    .addOption(projectOption().hideHelp())
    .action(async (code: string | undefined) => {
      const { explain, listCodes } = await import("../diagnostics/explain.js");
      if (code === undefined) listCodes();
      else explain(code);
    });
}
