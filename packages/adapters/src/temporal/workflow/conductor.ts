import type { Effect, Report } from "@agboss/core";
import type { Assignment } from "@agboss/runtime";
import { condition, scheduleActivity, sleep, workflowInfo } from "@temporalio/workflow";
import { CATCH_UP, type RunInput } from "../protocol.js";
import { Alarm } from "./alarm.js";
import { Decider } from "./decider.js";

/** Temporal allows 2,000 pending activities. */
const MOST_PENDING = 500;
/** It ends a workflow at 51,200 events or 50 MB, and replays a history whenever a worker lacks it. */
const MOST_EVENTS = 6000;
const MOST_BYTES = 8_000_000;
/** A cluster may have lower limits, and suggest a new history sooner. Each one has to get some work done. */
const FEWEST_EVENTS = 100;
/** A full history waits so long for its activities to end, and is extended only while it is under these. */
const PATIENCE = "10s";
const LAST_EVENTS = 36_000;
const LAST_BYTES = 32_000_000;
const MAX_SUMMARY = 200;

/**
 * Turns what the interpreter asks for into activities. A run's own retries are inside its effects, and a failure is
 * an outcome like any other, so Temporal tries an activity again only if its worker died or could not begin.
 */
export class Conductor {
  cancels: boolean;
  private decider: Decider | undefined;
  private end: Report["end"];
  private readonly alarm = new Alarm(() => this.wake());
  private readonly pending = new Set<string>();
  /** The keys of activities that have ended, with the length of journal that says what became of their effects. */
  private readonly ended = new Map<string, number>();
  private readonly inherited = new Set<string>();
  private isCatchingUp = false;
  private mustCatchUp = true;
  /** Counts news from outside. A run that had ended may have been retried. */
  private wakes = 0;
  private hasNews = false;
  /** Until the interpreter has this many entries, what it asks for may have been settled long ago. */
  private loadsUpTo: number | undefined;
  private budget: { readonly events: number; readonly bytes: number } | undefined;
  /** Beyond this many events, the server's suggestion of a new history is taken. */
  private heedsFrom = Infinity;

  constructor(private readonly input: RunInput) {
    this.cancels = !!input.cancels;
  }

  wake(): void {
    this.wakes++;
    this.end = undefined;
    this.mustCatchUp = this.hasNews = true;
  }

  /** Gives nothing if the run has to go on in a new history. */
  async conduct(): Promise<Report["end"]> {
    for (;;) {
      const { decider } = this;
      const isFull = this.isFull;
      const isBehind = !!decider && decider.length < decider.known && !isFull;
      if (!this.isCatchingUp && !this.end && (this.mustCatchUp || isBehind)) this.catchUp();
      if (decider && !this.end && !isFull && this.loadsUpTo === undefined) this.startAsked(decider);
      if (!this.isCatchingUp && this.pending.size === 0 && (this.end ?? isFull)) return this.end;
      if (!isFull || this.end || !this.hasRoom) await condition(() => this.hasNews);
      else if (!(await condition(() => this.hasNews, PATIENCE))) this.extend();
      this.hasNews = false;
    }
  }

  /** Whether no effect that is open and has no activity can have been begun. */
  get isClean(): boolean {
    return ![...this.inherited].some((key) => this.decider?.open.has(key));
  }

  private get isFull(): boolean {
    const { historyLength, historySize, continueAsNewSuggested } = workflowInfo();
    if (continueAsNewSuggested && historyLength > this.heedsFrom) return true;
    return !!this.budget && (historyLength > this.budget.events || historySize > this.budget.bytes);
  }

  private get hasRoom(): boolean {
    const { historyLength, historySize } = workflowInfo();
    return historyLength < LAST_EVENTS && historySize < LAST_BYTES;
  }

  /** A step in flight may be waiting for one that a full history holds back, so that history is given more room. */
  private extend(): void {
    this.heedsFrom = Infinity;
    const { historyLength, historySize } = workflowInfo();
    this.budget = { events: historyLength + MOST_EVENTS, bytes: historySize + MOST_BYTES };
  }

  private startAsked(decider: Decider): void {
    for (const [key, length] of this.ended) {
      if (length > decider.length) continue;
      this.ended.delete(key);
      // A worker with another version of the flow did not know of it.
      if (decider.open.has(key)) decider.asked.add(key);
    }
    for (const key of decider.asked) {
      if (this.pending.size >= MOST_PENDING) return;
      decider.asked.delete(key);
      const effect = decider.open.get(key);
      if (!effect || this.pending.has(key) || this.ended.has(key)) continue;
      this.pending.add(key);
      const summary = key.slice(-MAX_SUMMARY);
      this.assign(
        nameOf(effect),
        { key, isInherited: this.inherited.delete(key) || undefined },
        summary,
        (report) => {
          this.pending.delete(key);
          this.ended.set(key, report?.version === this.decider?.version ? (report?.length ?? 0) : 0);
        },
      );
    }
  }

  private catchUp(): void {
    const { cancels } = this;
    this.isCatchingUp = true;
    this.mustCatchUp = false;
    this.assign(CATCH_UP, { cancels: cancels || undefined }, undefined, (report) => {
      this.isCatchingUp = false;
      if (report && cancels) this.cancels = false;
      if (!report?.basis) return;
      this.decider = new Decider(report.version, report.basis);
      this.loadsUpTo = report.length;
      this.ended.clear();
    });
  }

  private assign(
    name: string,
    what: Partial<Assignment>,
    summary: string | undefined,
    onEnd: (report: Report | undefined) => void,
  ): void {
    const { executionId, heartbeatMs } = this.input;
    const { decider, wakes } = this;
    const position = decider && { version: decider.version, length: decider.length };
    void scheduleActivity<Report>(name, [{ executionId, position, ...what } satisfies Assignment], {
      ...(summary !== undefined && { summary }),
      heartbeatTimeout: heartbeatMs,
      startToCloseTimeout: "3650 days",
      retry: { initialInterval: "200ms", maximumInterval: "10s" },
    })
      // Only an operator can make an activity fail for good.
      .catch(() => sleep("10s").then(() => undefined))
      .then((report) => {
        onEnd(report);
        this.take(report, wakes);
        this.hasNews = true;
      });
  }

  private take(report: Report | undefined, wakes: number): void {
    const { decider } = this;
    if (report?.end && wakes === this.wakes) {
      this.end = report.end;
      this.alarm.setTo(undefined);
    } else if (!report || report.version !== decider?.version) {
      this.mustCatchUp = true;
    } else {
      if (report.length >= decider.known && !this.end) this.alarm.setTo(report.deadline);
      decider.take(report);
      if (this.loadsUpTo !== undefined && decider.length >= this.loadsUpTo) this.loaded(decider);
    }
  }

  private loaded(decider: Decider): void {
    const { historyLength, historySize } = workflowInfo();
    this.loadsUpTo = undefined;
    if (this.budget) return;
    this.heedsFrom = historyLength + FEWEST_EVENTS;
    this.budget = { events: historyLength + MOST_EVENTS, bytes: historySize + MOST_BYTES };
    if (!this.input.isClean) for (const key of decider.open.keys()) this.inherited.add(key);
  }
}

function nameOf(effect: Effect): string {
  return "visit" in effect ? effect.visit.node.name : "node" in effect ? effect.node : effect.kind;
}
