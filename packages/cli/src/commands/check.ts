import type { Command } from "commander";
import { EXIT_ERROR } from "../failure.js";
import { type JsonOptions, projectOption, type ProjectOptions } from "../options.js";
import { stderr } from "../terminal/output.js";

export function registerCheck(program: Command): void {
  program
    .command("check")
    .description("report what a build would, and write nothing")
    .addOption(projectOption())
    .option("--json", "print the diagnostics as JSON")
    .action(async (options: ProjectOptions & JsonOptions) => {
      const { check } = await import("@agboss/compiler");
      const { printDiagnostics } = await import("../diagnostics/print.js");
      const result = check(options);
      printDiagnostics(result, options);
      if (!result.ok) process.exitCode = EXIT_ERROR;
      else if (result.diagnostics.length === 0) stderr.line("No problems found.");
    });
}
