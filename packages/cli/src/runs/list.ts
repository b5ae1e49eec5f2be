import type { RunSummary } from "@agboss/runtime";
import { commandLine } from "../session/command-lines.js";
import { inSession, type SessionOptions } from "../session/session.js";
import { stderr, stdout } from "../terminal/output.js";
import { tableLines } from "../terminal/table.js";

export interface ListOptions extends SessionOptions {
  readonly status?: RunSummary["status"];
  readonly thread?: string;
  readonly limit?: number;
  readonly cursor?: string;
}

const HEADINGS = ["RUN", "STATUS", "STARTED", "WORKFLOW", "THREAD", "OWNER", "ENDED WITH"];

export function list(options: ListOptions): Promise<never> {
  const { status, thread, owner, limit, cursor } = options;
  return inSession(options, async (session) => {
    const { runs } = await session.open();
    const page = await runs.list({ ...session.caller, status, thread, limit, cursor });
    session.report.result(page, () => {
      if (page.items.length === 0) stderr.line("There are no such runs.");
      else stdout.line(tableLines([HEADINGS, ...page.items.map(rowOf)]).join("\n"));
      if (page.next === undefined) return;
      const flags = { status, thread, owner, limit: limit?.toString(), cursor: page.next };
      stderr.line(`For older runs: ${commandLine(options, "runs list", undefined, flags)}`);
    });
  });
}

function rowOf({
  executionId,
  status,
  startedAt,
  workflow,
  thread,
  owner,
  finish,
  error,
  compensations,
}: RunSummary): string[] {
  const started = startedAt.replace(/\.\d+Z$/, "Z");
  const left = compensations.some((one) => one.status !== "done") ? ", NOT undone" : "";
  return [
    executionId,
    status,
    started,
    workflow,
    thread,
    owner ?? "-",
    (finish ?? error?.code ?? "-") + left,
  ];
}
