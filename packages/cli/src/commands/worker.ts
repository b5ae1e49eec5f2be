import { type Command, InvalidArgumentError } from "commander";
import { withAppOptions } from "../options.js";
import type { WorkerOptions } from "../worker/worker.js";

export function registerWorker(program: Command): void {
  const command = program
    .command("worker")
    .description("perform the steps of an application that runs on Temporal, until it is stopped")
    .option("--concurrency <steps>", "the most steps in progress at once (default: 1000)", steps);
  withAppOptions(command).action(async (options: WorkerOptions) => {
    await (await import("../worker/worker.js")).worker(options);
  });
}

function steps(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 999999.");
  return Number(text);
}
