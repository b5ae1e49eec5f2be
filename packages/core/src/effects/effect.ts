import type { ComponentId } from "../manifest/common.js";
import type { StepNode } from "../manifest/graph.js";
import type { Contribution, Handle, Held } from "./handle.js";
import type { Stage } from "./stage.js";

/** One execution of a workflow: the run's own, or a nested one. */
export interface Execution {
  readonly workflow: ComponentId;
  /** The visit of the parent's node that is this execution; absent for the root. */
  readonly startedBy: Visit | undefined;
  /** What its start received. */
  readonly input: Handle;
  /** It undoes a step, so the limits of the executions around it do not hold for it. */
  readonly isUndo?: boolean;
}

/** One visit of a node, with everything that it may read. */
export interface Visit {
  readonly key: string;
  readonly execution: Execution;
  readonly node: StepNode;
  /** From 1. */
  readonly number: number;
  readonly itemIndex: number | undefined;
  readonly copy: number | undefined;
  /** One for each of the node's reads. */
  readonly inputs: readonly (Held | undefined)[];
  readonly contributions: Contribution | undefined;
  /** The item, or the batch, of a launch over a list. */
  readonly item: Handle | undefined;
  readonly lastFailure: Handle | undefined;
  /** Whether the latest quorum was reached. */
  readonly hasQuorum: boolean;
  /** The entries of the stages that have run before it. */
  readonly prepared?: readonly { readonly stage: Stage; readonly entry: number }[];
}

/** Whether the visit is an undo, or is anywhere inside one. */
export function isUndoing({ node, execution }: Visit): boolean {
  return !!node.isUndo || (!!execution.startedBy && isUndoing(execution.startedBy));
}

/** A model's reply and the results of the calls it asked for, as journal entries. */
export interface Turn {
  readonly reply: number;
  /** One for each call that ran, in call order. */
  readonly results: readonly number[];
  /** If the reply was an answer: the judges that sent it back. */
  readonly rejections?: readonly number[];
}

/** An agent's answer under review. */
export interface Answer {
  readonly entry: number;
  /** The turns that led to it. */
  readonly turns: readonly Turn[];
  /** How many answers the judges have sent back before. */
  readonly retries: number;
}

/** Why the interpreter refuses to go on. The engine turns it into an error and journals that. */
export type Refusal =
  | { readonly rule: "visits" | "steps" | "modelCalls"; readonly limit: number }
  | { readonly rule: "toolCalls"; readonly limit: number; readonly lastReply: number }
  | { readonly rule: "invalidAnswers"; readonly attempts: number; readonly lastReply: number }
  | { readonly rule: "judges"; readonly lastReply: number; readonly verdicts: readonly number[] }
  | { readonly rule: "tooManyItems"; readonly limit: number; readonly count: number }
  | {
      readonly rule: "quorum";
      readonly accepted: number;
      readonly needed: number;
      /** The entry of the deadline, if that has passed. */
      readonly deadline: number | undefined;
      /** The entries of the branches that failed. */
      readonly failures: readonly number[];
    }
  | { readonly rule: "absentInput"; readonly field: string };

interface Keyed {
  /** Unique in the run, and the same on every replay: the path of node, visit, item, turn and call. */
  readonly key: string;
}

/** Runs an action, a router or a finish's method. */
export interface StepEffect extends Keyed {
  readonly kind: "step";
  readonly visit: Visit;
}

export interface ModelEffect extends Keyed {
  readonly kind: "model";
  readonly visit: Visit;
  readonly turns: readonly Turn[];
  readonly invalidAnswers: number;
}

/** One of the calls that a model asked for. */
export interface Call {
  /** The key of its tool effect. */
  readonly key: string;
  /** From 1. */
  readonly turn: number;
  readonly invalidAnswers: number;
  /** The entry of the reply that asked for the call, and the call's place in it. */
  readonly reply: number;
  readonly index: number;
}

export function callKey({ key }: Visit, turn: number, index: number): string {
  return `${key}@${turn}.${index}`;
}

export interface ToolEffect extends Keyed {
  readonly kind: "tool";
  readonly visit: Visit;
  readonly call: Call;
  /** For a call that had to be cleared: the entry of its pause, or of its ask if that opened none. */
  readonly clearance: number | undefined;
}

/** Works out what to ask, for a pause step or a call. It may find that a call needs no approval. */
export interface AskEffect extends Keyed {
  readonly kind: "ask";
  readonly visit: Visit;
  readonly call: Call | undefined;
}

/** `notify` tells an approval's channel, and `pause` waits for the answer. The pause is open while either is. */
export interface PauseEffect extends Keyed {
  readonly kind: "notify" | "pause";
  readonly visit: Visit;
  readonly call: Call | undefined;
  /** The entry of the ask. */
  readonly ask: number;
}

export interface StageEffect extends Keyed {
  readonly kind: "stage";
  readonly visit: Visit;
  readonly stage: Stage;
  /** Absent for a stage that comes before the model. */
  readonly answer: Answer | undefined;
}

/** Asks an arbiter, or a quorum router's `filterVote`, whether a branch's answer counts. */
export interface VoteEffect extends Keyed {
  readonly kind: "vote";
  readonly judge: ComponentId;
  /** The branch's last visit, with the contributions as the branch left them. */
  readonly visit: Visit;
  readonly answer: Handle | undefined;
}

/** Asks a batch strategy for its items. */
export interface ExtractEffect extends Keyed {
  readonly kind: "extract";
  readonly strategy: ComponentId;
  /** A visit of the node that the items are for, before any item is known. */
  readonly visit: Visit;
}

/** It runs from the time of the entry that led to it. A timer of no length only lets whatever else is due go first. */
export interface TimerEffect extends Keyed {
  readonly kind: "timer";
  readonly milliseconds: number;
}

export interface RefuseEffect extends Keyed {
  readonly kind: "refuse";
  readonly node: string;
  readonly refusal: Refusal;
  /** The visit that it ends, if that has begun. */
  readonly ends?: Visit | undefined;
}

/** Something that the interpreter wants done. Plain data, so that it can cross to another process. */
export type Effect =
  | StepEffect
  | ModelEffect
  | StageEffect
  | ToolEffect
  | AskEffect
  | PauseEffect
  | VoteEffect
  | ExtractEffect
  | TimerEffect
  | RefuseEffect;
