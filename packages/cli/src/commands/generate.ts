import type { Command } from "commander";
import type { GenerateOptions } from "../generate/generator.js";
import { projectOption } from "../options.js";

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function registerGenerate(program: Command): void {
  program
    .command("generate")
    .alias("g")
    .description("write a component and wire it into a workflow")
    .argument(
      "<kind>",
      "agent, tool, mcp, rag, action, pause, channel, router, arbiter, judge, input-guardrail, output-guardrail, pii-policy, compaction, service, a2a-agent, environment, model-provider, observer, health-check or workflow",
    )
    .argument("<name>", "in kebab-case, such as billing-agent; the kind is added if it is left out")
    .option("--workflow <name>", "the workflow to add it to, if there are several")
    .option("--router <name>", "for an agent: the router that gets a route to it")
    .option(
      "--agent <name>",
      "for a tool, a judge, a guardrail, a compaction, a rag or an MCP server: the agent that gets it; for an arbiter: an agent that it judges",
    )
    .option(
      "--tool <name>",
      "for a channel: the tool whose calls it asks approval for; for an MCP server: one of its tools (repeatable)",
      repeated,
    )
    .option("--after <node>", "for an action, a pause, a router or an agent: the node that it follows")
    .option("--command <line>", "for an MCP server: the program to start, with its arguments")
    .option("--env <variable>", "with --command: a variable to pass on (repeatable)", repeated)
    .option("--url <url>", "for an MCP server: its streamable HTTP address")
    .option(
      "--header <name=variable>",
      "with --url: a header, and the variable that holds it (repeatable)",
      repeated,
    )
    .option("--from-server", "for an MCP server: connect to it, and write DTOs from its schemas")
    .option("--dry-run", "print what would change, and write nothing")
    .option("--force", "overwrite files that exist")
    .addOption(projectOption())
    .action(async (kind: string, name: string, options: GenerateOptions) => {
      const { generate } = await import("../generate/generate.js");
      await generate(kind, name, options);
    });
}
