import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DefaultLogger, Runtime, Worker } from "@temporalio/worker";
import { REPOSITORY } from "../support/project.js";
import type { History } from "./temporal-stage.js";

const FOLDER = join(REPOSITORY, "tests/services/temporal-histories");
/** These name the machine that wrote a history, or only make it longer. */
const LEFT_OUT = /^(identity|stackTrace|taskId|requestId|workerVersion|meteringMetadata|links)$/;

Runtime.install({ logger: new DefaultLogger("ERROR"), telemetryOptions: { logging: { forward: {} } } });

/** Runs that earlier releases began are still in flight, so a stored history is never changed or removed. */
export function storedHistories() {
  return readdirSync(FOLDER).map((name) => ({
    name,
    history: JSON.parse(readFileSync(join(FOLDER, name), "utf8")) as History,
  }));
}

/** Adds histories to the stored ones, one event a line, if `RECORD_HISTORIES` gives their files a prefix. */
export function record(histories: Record<string, History>) {
  const prefix = process.env.RECORD_HISTORIES;
  if (!prefix) return;
  const cleaned = (key: string, value: unknown) =>
    LEFT_OUT.test(key) ? undefined : key === "taskQueue" ? { name: "shop" } : value;
  for (const [name, { events }] of Object.entries(histories)) {
    const lines = events.map((event) => JSON.stringify(event, cleaned));
    writeFileSync(join(FOLDER, `${prefix}-${name}.json`), `{"events":[\n${lines.join(",\n")}\n]}\n`, {
      flag: "wx",
    });
  }
}

/** Rejects unless the shipped workflow gives the commands that the history holds. */
export function replay(history: History) {
  const codePath = join(REPOSITORY, "dist/temporal/bundle.js");
  return Worker.runReplayHistory({ workflowBundle: { codePath } }, history);
}
