import type { Command } from "commander";
import { EXIT_ERROR } from "../failure.js";
import { type JsonOptions, projectOption, type ProjectOptions } from "../options.js";
import { stderr } from "../terminal/output.js";

export function registerBuild(program: Command): void {
  program
    .command("build")
    .description("compile the project into JavaScript, types, schemas and a manifest")
    .addOption(projectOption())
    .option("--json", "print the diagnostics as JSON")
    .option("-w, --watch", "build again after every change")
    .action(async (options: ProjectOptions & JsonOptions & { readonly watch?: boolean }) => {
      if (options.watch) return (await import("../watch/watch-builds.js")).watchBuilds(options);
      const { build } = await import("@agboss/compiler");
      const { counted } = await import("@agboss/compiler/light");
      const { printDiagnostics } = await import("../diagnostics/print.js");
      const result = build(options);
      printDiagnostics(result, options);
      if (result.ok) stderr.line(`Built: ${counted(result.written.length, "file")} changed.`);
      else process.exitCode = EXIT_ERROR;
    });
}
