import { setTimeout } from "node:timers/promises";
import { known } from "@agboss/core";
import type { App, RunEvent } from "@agboss/runtime";
import type { Rested } from "../session/drive.js";
import type { Session } from "../session/session.js";
import { isWatched, Progress } from "./progress.js";

/** How long the showing of progress may hold a command up. */
const PATIENCE_MS = 250;

/** The text that was last on the terminal when a run came to this result. */
export const lastTexts = new WeakMap<Rested, string>();

/** `app.execute`, with its progress shown on a terminal. */
export async function executeShown(app: App, ...call: Parameters<App["execute"]>): Promise<Rested> {
  if (!isWatched()) return app.execute(...call);
  const progress = new Progress();
  let result: Rested | undefined;
  try {
    for await (const event of app.stream(...call)) {
      progress.show(event);
      if (event.type === "result") result = event.result;
    }
  } finally {
    progress.end();
  }
  return noted(known(result, "a stream's result"), progress);
}

/** `app.resume`, likewise. Whatever would stop the watch is left for the resume to report. */
export async function resumeShown(session: Session, ...call: Parameters<App["resume"]>): Promise<Rested> {
  const { app } = session;
  if (!isWatched()) return app.resume(...call);
  const [thread] = call;
  const { owner, spend } = (await session.activeRun(thread)) ?? {};
  const progress = new Progress(spend);
  const events = app.watch(thread, { ...session.caller, owner, after: "now" });
  // Its first event says that the run is paused, and so that the watch has begun. A live run may have none for long.
  await Promise.race([events.next().catch(() => undefined), setTimeout(PATIENCE_MS)]);
  const showing = showToRest(events, progress).catch(() => undefined);
  try {
    const result = await app.resume(...call);
    await Promise.race([showing, setTimeout(PATIENCE_MS)]);
    return noted(result, progress);
  } finally {
    await events.return?.();
    progress.end();
  }
}

async function showToRest(events: AsyncIterable<RunEvent>, progress: Progress): Promise<void> {
  for await (const event of events) {
    progress.show(event);
    if (event.type === "result") return;
  }
}

function noted(result: Rested, { text }: Progress): Rested {
  lastTexts.set(result, text);
  return result;
}
