import type { Duration, RunSummary } from "@agboss/runtime";
import { type Command, InvalidArgumentError, Option } from "commander";
import { id, ownerOption, tenantOption, withAppOptions } from "../options.js";
import type { ExportOptions } from "../runs/export.js";
import type { ForkOptions } from "../runs/fork.js";
import type { ListOptions } from "../runs/list.js";
import type { PruneOptions } from "../runs/prune.js";
import type { SessionOptions } from "../session/session.js";

const STATUSES: readonly RunSummary["status"][] = ["running", "paused", "finished", "failed", "cancelled"];
const MILLISECONDS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function registerRuns(program: Command): void {
  const runs = program
    .command("runs")
    .description("list, show, retry, fork, export, recover or prune the stored runs");
  const command = (name: string, description: string): Command =>
    withAppOptions(runs.command(name, { isDefault: name === "list" }).description(description)).option(
      "--json",
      "print the outcome, or the error, as JSON",
    );

  command("list", "list the runs, newest first (the default)")
    .addOption(new Option("--status <status>", "only the runs with this status").choices(STATUSES))
    .option("--thread <id>", "only this thread's runs", id)
    .addOption(ownerOption("only this owner's runs"))
    .addOption(tenantOption())
    .option("--limit <count>", "the most to list, up to 1000 (default: 50)", count)
    .option("--cursor <cursor>", "where the page before ended")
    .action(async (options: ListOptions) => {
      await (await import("../runs/list.js")).list(options);
    });

  command("show", "show a run's timeline, spend, pauses, undos and error")
    .argument("<id>", "the id of the run", id)
    .addOption(tenantOption())
    .action(async (executionId: string, options: SessionOptions) => {
      await (await import("../runs/show.js")).show(executionId, options);
    });

  command("retry", "continue a failed run from what failed")
    .argument("<id>", "the id of the run", id)
    .addOption(ownerOption())
    .addOption(tenantOption())
    .action(async (executionId: string, options: SessionOptions) => {
      await (await import("../runs/retry.js")).retry(executionId, options);
    });

  command("fork", "begin a new run from one of a run's steps, under today's code")
    .argument("<id>", "the id of the run", id)
    .requiredOption("--from <step>", "the key of the first step to run again, as `runs show` lists it")
    .option("-y, --yes", "do not ask before the steps run")
    .addOption(new Option("--dry-run", "only print the plan").conflicts("yes"))
    .addOption(tenantOption())
    .action(async (executionId: string, options: ForkOptions) => {
      await (await import("../runs/fork.js")).fork(executionId, options);
    });

  command("export", "write a run as a masked recording, for replayFrom in a test")
    .argument("<id>", "the id of the run", id)
    .option("-o, --out <file>", "the file to write (default: standard output)")
    .option("--force", "write over a file that is no recording")
    .addOption(tenantOption())
    .action(async (executionId: string, options: ExportOptions) => {
      await (await import("../runs/export.js")).exportRun(executionId, options);
    });

  command("recover", "continue the runs whose process has died, or whose deadline has passed").action(
    async (options: SessionOptions) => {
      await (await import("../runs/recover.js")).recover(options);
    },
  );

  command("prune", "erase the runs that ended long ago")
    .requiredOption("--older-than <age>", "such as 30d, 12h, 15m or 90s", age)
    .option("--threads", "also erase the threads that have been idle for as long")
    .addOption(tenantOption("only this tenant's runs (default: every tenant's)"))
    .action(async (options: PruneOptions) => {
      await (await import("../runs/prune.js")).prune(options);
    });
}

function count(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

function age(text: string): Duration {
  const [, amount, unit = ""] = /^(\d{1,9}(?:\.\d+)?)([smhd])$/.exec(text) ?? [];
  const each = MILLISECONDS[unit];
  if (each === undefined) {
    throw new InvalidArgumentError("Give a number and a unit, such as 30d, 12h, 15m or 90s.");
  }
  return { milliseconds: Number(amount) * each };
}
