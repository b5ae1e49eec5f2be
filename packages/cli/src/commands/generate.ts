import type { Command } from "commander";
import type { GenerateOptions } from "../generate/generator.js";
import { projectOption } from "../options.js";

export function registerGenerate(program: Command): void {
  program
    .command("generate")
    .alias("g")
    .description("write a component and wire it into a workflow")
    .argument("<kind>", "agent, tool, action, pause, channel, router, arbiter, service or workflow")
    .argument("<name>", "in kebab-case, such as billing-agent; the kind is added if it is left out")
    .option("--workflow <name>", "the workflow to add it to, if there are several")
    .option("--router <name>", "for an agent: the router that gets a route to it")
    .option("--agent <name>", "for a tool: the agent that gets it; for an arbiter: an agent that it judges")
    .option("--tool <name>", "for a channel: the tool whose calls it asks approval for")
    .option("--after <node>", "for an action, a pause, a router or an agent: the node that it follows")
    .option("--dry-run", "print what would change, and write nothing")
    .option("--force", "overwrite files that exist")
    .addOption(projectOption())
    .action(async (kind: string, name: string, options: GenerateOptions) => {
      const { generate } = await import("../generate/generate.js");
      generate(kind, name, options);
    });
}
