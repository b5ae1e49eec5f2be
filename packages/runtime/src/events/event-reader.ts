import { type JournalEntry, known, type StartedEntry, type SucceededEntry, textOf } from "@agboss/core";
import type { OpenReply } from "../effects/agent-turn.js";
import type { RunState } from "../engine/run-state.js";
import { type Cursor, cursorText } from "./cursor.js";
import type { Feed } from "./feed.js";
import { Projector } from "./projector.js";
import type { RunEvent, RunEventBody } from "./run-event.js";
import { TextReader } from "./text-reader.js";

/** One reader's place among a run's events. It is given entries and text, and gives what it has not seen. */
export class EventReader {
  readonly projector: Projector;
  private readonly text = new TextReader();
  /** The last entry taken, and how many of its events have gone by. */
  private entry = 0;
  private seen = 0;
  /** Nothing up to here is given again. */
  private after: Cursor | undefined;

  constructor(loaded: RunState, after: Cursor | "now" | undefined) {
    const { executionId, journal } = loaded.run;
    this.projector = new Projector(loaded);
    this.after =
      after === "now" ? { executionId, entry: journal.length - 1, seen: Infinity, text: undefined } : after;
  }

  /** How many entries it has taken. */
  get length(): number {
    return this.projector.state.run.journal.length;
  }

  *begin(): Generator<RunEvent> {
    const { workflow, start } = this.projector.state.run.journal[0] as StartedEntry;
    yield* this.count(this.projector.begin(workflow, start));
  }

  *take(entry: JournalEntry, feed?: Feed): Generator<RunEvent> {
    const { projector, text } = this;
    const isNew = this.length > (this.after?.entry ?? -1);
    if (isNew) this.after = undefined;
    const call =
      entry.type === "succeeded" &&
      !projector.state.retries.passed.has(this.length) &&
      projector.calls.get(entry.key);
    const events = projector.take(entry);
    // Text belongs to the place before the entry. The call that it ends comes last, so that its mark stays in each cursor.
    if (isNew) {
      yield* this.dress(text.dropUnless((key) => projector.calls.has(key) || (!!call && key === call.key)));
    }
    if (isNew && call) {
      yield* this.dress(text.follow(call, feed?.piecesOf(call.key)));
      yield* this.dress(text.finish(call, replyText(entry)));
    }
    this.entry = this.length - 1;
    this.seen = 0;
    yield* this.count(events);
  }

  /** The text that has come for the calls in flight. */
  *follow(feed: Feed): Generator<RunEvent> {
    for (const call of this.projector.calls.values()) {
      yield* this.dress(this.text.follow(call, feed.piecesOf(call.key)));
    }
  }

  /** An event that says how the run stands after the entries so far. */
  *conclude(event: RunEventBody): Generator<RunEvent> {
    // One who began at "now" has seen none of it.
    if (++this.seen > this.alreadySeen || this.after?.seen === Infinity) yield* this.dress([event]);
  }

  private get alreadySeen(): number {
    const { after } = this;
    return !after ? 0 : this.entry < after.entry ? Infinity : after.seen;
  }

  private *count(events: readonly RunEventBody[]): Generator<RunEvent> {
    if (this.entry === this.after?.entry && this.after.text) {
      this.text.rejoin(this.after.text, this.projector.calls.values());
    }
    for (const event of events) if (++this.seen > this.alreadySeen) yield* this.dress([event]);
  }

  private *dress(events: Iterable<RunEventBody>): Generator<RunEvent> {
    const { executionId, threadId: thread, journal } = this.projector.state.run;
    for (const event of events) {
      const { entry, seen } = this;
      const cursor = cursorText({ executionId, entry, seen, text: this.text.mark });
      yield {
        ...event,
        cursor,
        executionId,
        thread,
        at: new Date(known(journal[entry], "an entry").at).toISOString(),
      };
    }
  }
}

/** A typed answer's text is not kept. */
function replyText({ gave, value }: SucceededEntry): string {
  if (gave === undefined) return (value as OpenReply).message.text;
  return gave === "WorkflowFinishTextDto" ? (textOf(value) ?? "") : "";
}
