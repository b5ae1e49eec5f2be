import type { JournalEntry, SucceededEntry } from "@agboss/core";
import { cursorAfter, parseCursor } from "@agboss/runtime";
import type { RunEvent } from "@agboss/studio";
import type { Workspace } from "./workspace.js";

/** A run's events from its start to its end. They are masked, but for a result, of which nothing is passed on. */
export async function* eventsOf(
  workspace: Workspace,
  id: string,
  signal: AbortSignal,
): AsyncGenerator<RunEvent> {
  const { app, record } = await workspace.locate(id);
  const { threadId, owner, tenantId: tenant } = record;
  const journal: JournalEntry[] = [];
  const entryAt = async (cursor: string): Promise<Partial<SucceededEntry>> => {
    const index = parseCursor(cursor).entry;
    if (index >= journal.length) {
      for (const entry of await app.assembly.store.checkpoints.read(id, journal.length)) {
        journal.push(entry as JournalEntry);
      }
    }
    const entry = journal[index];
    return (entry?.type === "kept" ? journal[entry.entry] : entry) as Partial<SucceededEntry>;
  };

  for await (const event of app.watch(threadId, { after: cursorAfter(id, 0), owner, tenant, signal })) {
    const { cursor, executionId: _executionId, thread: _thread, ...body } = event;
    if (body.type === "result" || body.type === "run-failed") {
      yield {
        type: "run-rested",
        at: body.at,
        isOver: body.type !== "result" || body.result.status !== "paused",
      };
    } else if (body.type === "model-called") yield { ...body, key: (await entryAt(cursor)).key ?? "" };
    else if (body.type === "step-finished") yield { ...body, gave: (await entryAt(cursor)).gave };
    else yield body;
  }
}
