import type { NumberedEvent, Task, TaskEvent } from "@agboss/agentcompose";
import type { Pause, RunEvent } from "@agboss/runtime";
import type { Offer } from "../serving/index.js";
import { askedIn, promptOf } from "./tasks.js";
import { Transcript } from "./transcript.js";

/** Each event that the journal gives to every reader has these places for what is said of it, in this order. */
const SLOTS = { working: 0, news: 1, end: 2, asking: 3, waiting: 4 } as const;
const PLACES_PER_EVENT = Object.keys(SLOTS).length;

// An id's digits are a place, one digit for how often text was taken back there, and seven for the length of the text.
const TEXT_LIMIT = 1e7;
const REWRITE_LIMIT = 10;

const TAKEN_BACK = "Discard the text of the latest model call: it was abandoned.";

/**
 * Tells one reader a run's events as a task's. An id says all that the reader has had, so any process can go on from it,
 * though live text comes in pieces and stored text whole.
 */
export class Narrator {
  private readonly transcript = new Transcript();
  /** The first place of the run's latest event. */
  private base = 0;
  // What the reader has had.
  private place: number;
  private rewrites: number;
  private textLength: number;
  private isWorking: boolean;

  constructor(
    private readonly offer: Offer,
    private readonly taskId: string,
    after = 0,
  ) {
    this.textLength = after % TEXT_LIMIT;
    this.rewrites = Math.floor(after / TEXT_LIMIT) % REWRITE_LIMIT;
    this.place = Math.floor(after / (TEXT_LIMIT * REWRITE_LIMIT));
    this.isWorking = this.place > 0 && this.place % PLACES_PER_EVENT !== SLOTS.asking;
  }

  /** Takes any event but the run's last. */
  *tell(event: RunEvent): Generator<NumberedEvent, void> {
    const { taskId } = this;
    if (event.type === "result") return yield* this.rest(event.result.pauses, event.at);
    if (event.type !== "token" && event.type !== "tokens-voided") this.base += PLACES_PER_EVENT;
    const isAnswer = event.type === "pause-closed" && event.outcome !== "withdrawn";
    const message = progressOf(event);
    if (event.type === "run-started" || isAnswer || message) yield* this.work(event.at);
    yield* this.narrateText(event);
    if (message) yield* this.say("news", { type: "progress", taskId, message });
  }

  /** Only a cancel may end a task that is not working. */
  *end({ state, result, error, updatedAt: timestamp }: Task): Generator<NumberedEvent, void> {
    const { taskId } = this;
    this.base += PLACES_PER_EVENT;
    if (state !== "canceled") yield* this.work(timestamp);
    if (result) yield* this.say("news", { type: "result", taskId, result });
    if (error) yield* this.say("news", { type: "error", taskId, error });
    yield* this.say("end", { type: "status", taskId, state, timestamp });
  }

  private *rest(pauses: readonly Pause[], timestamp: string): Generator<NumberedEvent, void> {
    const { offer, taskId } = this;
    const asked = askedIn(pauses);
    yield* this.work(timestamp);
    if (!asked) {
      const message = `Waiting for ${[...new Set(pauses.map(({ role }) => role))].join(", ")}`;
      return yield* this.say("waiting", { type: "progress", taskId, message });
    }
    const prompt = promptOf(offer, asked);
    yield* this.say("asking", { type: "status", taskId, state: "input-required", prompt, timestamp });
  }

  private *work(timestamp: string): Generator<NumberedEvent, void> {
    if (this.isWorking) return;
    yield* this.say("working", { type: "status", taskId: this.taskId, state: "working", timestamp });
  }

  private *narrateText(event: RunEvent): Generator<NumberedEvent, void> {
    const { transcript, taskId } = this;
    const before = transcript.length;
    transcript.take(event);
    if (transcript.length < Math.min(before, this.textLength) && this.rewrites + 1 < REWRITE_LIMIT) {
      this.rewrites++;
      this.textLength = transcript.length;
      if (this.isWorking) yield this.numbered({ type: "progress", taskId, message: TAKEN_BACK });
    }
    for (const piece of transcript.due()) {
      const unseen = transcript.length - this.textLength;
      if (unseen <= 0 || transcript.length >= TEXT_LIMIT) continue;
      yield* this.work(event.at);
      if (!this.isWorking) continue;
      this.textLength = transcript.length;
      yield this.numbered({ type: "message", taskId, delta: { kind: "text", text: piece.slice(-unseen) } });
    }
  }

  /** Says nothing at a place that the reader has passed. */
  private *say(slot: keyof typeof SLOTS, event: TaskEvent): Generator<NumberedEvent, void> {
    const place = this.base + SLOTS[slot];
    if (place <= this.place) return;
    this.place = place;
    this.rewrites = 0;
    if (event.type === "status") this.isWorking = event.state === "working";
    yield this.numbered(event);
  }

  private numbered(event: TaskEvent): NumberedEvent {
    return { id: (this.place * REWRITE_LIMIT + this.rewrites) * TEXT_LIMIT + this.textLength, event };
  }
}

function progressOf(event: RunEvent): string | undefined {
  if (event.type === "step-started") return event.node;
  return event.type === "tool-started" ? `${event.node}: ${event.tool}` : undefined;
}
