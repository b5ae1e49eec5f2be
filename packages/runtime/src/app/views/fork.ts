import type { RetryOptions } from "../call-options.js";
import type { TimelineEntry } from "./views.js";

/** A node of today's code, with what it can do. */
export interface ForkNode {
  readonly name: string;
  readonly workflow: string;
  readonly kind: "start" | "agent" | "action" | "router" | "pause" | "workflow" | "finish" | "arbiter";
  /** The model that it asks, if it does. */
  readonly model: string | undefined;
  /** What an agent may call. `mayPause` is set for a question, and for a tool with a channel. */
  readonly tools: readonly { readonly name: string; readonly mayPause: boolean }[];
  /** Its guardrails, retrievals and judges, as their keys end: `judge.tone`. They may ask models too. */
  readonly stages: readonly string[];
  /** It undoes a step. One that is a node of the flow runs even for a step that the fork has reused. */
  readonly isUndo: boolean;
}

/** Something that a fork does as soon as it begins. */
export interface ForkEffect {
  readonly key: string;
  /** A `step` runs an action, a router or a finish, `ask` may open a pause, and `extract` makes a batch's items. */
  readonly effect: "step" | "model" | "tool" | "stage" | "ask" | "vote" | "extract";
  /** The tool that is called, or asked about. */
  readonly tool: string | undefined;
  readonly node: ForkNode;
}

export interface ForkPlan {
  readonly executionId: string;
  readonly step: string;
  /** Why today's code cannot go on from there. With one, the lists are empty. */
  readonly refusal: string | undefined;
  /** The outcomes that are copied. Nothing runs for them, and they cost nothing. */
  readonly reused: readonly Pick<TimelineEntry, "type" | "key" | "detail">[];
  readonly runsNow: readonly ForkEffect[];
  /** What the flow allows after those, on any route or failure. */
  readonly mayRun: readonly ForkNode[];
  /**
   * The reused steps that have an undo. They stay the original run's, so a fork that fails leaves them alone; unless
   * one `isShared`: an agent that goes on in the fork, and is undone as a whole.
   */
  readonly undos: readonly {
    readonly node: string;
    readonly key: string;
    readonly undo: string | undefined;
    readonly isShared: boolean;
    /** The original run has undone it since, and the fork goes on as if it still stood. */
    readonly wasUndone: boolean;
  }[];
  /** How many earlier turns of the original's thread the fork remembers. */
  readonly rememberedTurns: number;
}

export interface ForkOptions extends RetryOptions {
  /** Called once the fork is in the store, so that it can be watched or cancelled. */
  readonly onStored?: ((fork: { readonly executionId: string; readonly thread: string }) => void) | undefined;
}
