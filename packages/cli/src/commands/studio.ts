import { type Command, InvalidArgumentError } from "commander";
import {
  appOption,
  envOption,
  executionOption,
  profileOption,
  projectOption,
  tenantOption,
} from "../options.js";
import type { StudioOptions } from "../studio/studio.js";

export function registerStudio(program: Command): void {
  program
    .command("studio")
    .description("serve a local page that draws the flows, starts runs and shows the stored ones")
    .option("--port <number>", "the port on 127.0.0.1, or 0 for any (default: 4747, if it is free)", port)
    .addOption(tenantOption())
    .addOption(executionOption())
    .addOption(appOption())
    .addOption(envOption())
    .addOption(profileOption())
    .addOption(projectOption())
    .action(async (options: StudioOptions) => {
      const { studio } = await import("../studio/studio.js");
      await studio(options);
    });
}

function port(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}
