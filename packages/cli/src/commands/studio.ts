import type { Command } from "commander";
import { executionOption, port, tenantOption, withAppOptions } from "../options.js";
import type { StudioOptions } from "../studio/studio.js";

export function registerStudio(program: Command): void {
  const command = program
    .command("studio")
    .description("serve a local page that draws the flows, starts runs and shows the stored ones")
    .option("--port <number>", "the port on 127.0.0.1, or 0 for any (default: 4747, if it is free)", port)
    .addOption(tenantOption())
    .addOption(executionOption());
  withAppOptions(command).action(async (options: StudioOptions) => {
    const { studio } = await import("../studio/studio.js");
    await studio(options);
  });
}
