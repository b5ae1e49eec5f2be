import { type Command, Option } from "commander";
import {
  appOption,
  type AppOptions,
  type JsonOptions,
  projectOption,
  type ProjectOptions,
} from "../options.js";
import { stdout } from "../terminal/output.js";

interface DescribeOptions extends ProjectOptions, AppOptions, JsonOptions {
  readonly mermaid?: boolean;
}

export function registerDescribe(program: Command): void {
  program
    .command("describe")
    .description("show each workflow's flow, data, tools and bounds, building first if needed")
    .argument("[workflow]", "the name of a workflow (default: all)")
    .addOption(appOption())
    .addOption(projectOption())
    .addOption(new Option("--json", "print the description as JSON").conflicts("mermaid"))
    .option("--mermaid", "print the description as a Mermaid flowchart")
    .action(async (workflow: string | undefined, options: DescribeOptions) => {
      const { builtProject } = await import("../project/built-project.js");
      const { describeProject } = await import("../describe/describe.js");
      const description = describeProject(await builtProject(options), workflow, options.app);
      if (options.json) stdout.json(description);
      else if (options.mermaid) stdout.line((await import("../describe/mermaid.js")).mermaidOf(description));
      else stdout.line((await import("../describe/tree.js")).treeOf(description, stdout.colours));
    });
}
