import type { RunEvent } from "../api/index.js";

type EventOf<Type> = Extract<RunEvent, { readonly type: Type }>;

export type StepState = "running" | "paused" | "finished" | "failed" | "cancelled";

/** Something that happened within a step. */
export type Happening =
  | { readonly kind: "text"; readonly id: string; text: string }
  | { readonly kind: "model"; readonly id: string; readonly call: EventOf<"model-called"> }
  | {
      readonly kind: "tool";
      readonly id: string;
      readonly call: EventOf<"tool-started">;
      end?: EventOf<"tool-finished">;
    }
  | {
      readonly kind: "pause";
      readonly id: string;
      readonly pause: EventOf<"pause-opened">["pause"];
      outcome?: EventOf<"pause-closed">["outcome"];
    };

export interface Step {
  /** The visit's key. A retry gives a second step with the same one. */
  readonly key: string;
  readonly node: string;
  /** A launch has a step only if it fails, or if its arbiters call a model. */
  readonly kind: EventOf<"step-started">["kind"] | "launch";
  readonly isUndo: boolean;
  readonly startedAt: number;
  endedAt?: number;
  state: StepState;
  output?: unknown;
  routes?: readonly string[] | undefined;
  gave?: string | undefined;
  error?: EventOf<"step-failed">["error"];
  happenings: Happening[];
}

/** A run's events, gathered into steps. It changes in place, since tokens come too often to copy it. */
export class Story {
  readonly steps: Step[] = [];
  /** Counts the events after which the run's status, pauses or spend may differ. */
  turns = 0;
  /** Counts all but tokens. */
  moves = 0;
  isOver = false;
  private readonly byKey = new Map<string, Step>();

  take(event: RunEvent): void {
    if (event.type !== "token") this.moves++;
    if (/^(run|pause|model)-/.test(event.type)) this.turns++;
    if (event.type === "run-rested" && event.isOver) this.conclude(event.at);
    else if (event.type === "model-called") this.takeCall(event);
    else if (event.type === "step-started") {
      this.begin(event.step, event.node, event.kind, event.at, event.isUndo);
    } else if ("step" in event) {
      this.takeIn(
        this.byKey.get(event.step) ?? this.begin(event.step, event.node, "launch", event.at),
        event,
      );
    }
  }

  private begin(key: string, node: string, kind: Step["kind"], at: string, isUndo = false): Step {
    const step: Step = {
      key,
      node,
      kind,
      isUndo,
      startedAt: Date.parse(at),
      state: "running",
      happenings: [],
    };
    this.steps.push(step);
    this.byKey.set(key, step);
    return step;
  }

  /** An effect's key is its step's, and then a sign. A call that no step made gets a line of its own. */
  private takeCall(call: EventOf<"model-called">): void {
    const key = call.key.replace(/[@+!?][^/]*$/, "");
    let step = this.byKey.get(key);
    if (!step) end((step = this.begin(key, call.caller, "launch", call.at)), "finished", call.at);
    step.happenings.push({ kind: "model", id: String(this.moves), call });
  }

  private takeIn(
    step: Step,
    event: Exclude<Extract<RunEvent, { step: string }>, { type: "step-started" }>,
  ): void {
    const { happenings } = step;
    const find = <Kind extends Happening["kind"]>(
      kind: Kind,
      id: string,
    ): Extract<Happening, { kind: Kind }> | undefined =>
      happenings.findLast(
        (one): one is Extract<Happening, { kind: Kind }> => one.kind === kind && one.id === id,
      );
    switch (event.type) {
      case "step-finished":
        step.output = event.output;
        step.gave = event.gave;
        step.routes = event.routes;
        return end(step, "finished", event.at);
      case "step-failed":
        step.error = event.error;
        return end(step, "failed", event.at);
      case "step-aborted":
        return end(step, "cancelled", event.at);
      case "token": {
        const said = find("text", event.call);
        if (said) said.text += event.text;
        else happenings.push({ kind: "text", id: event.call, text: event.text });
        return;
      }
      case "tokens-voided":
        step.happenings = happenings.filter(({ kind, id }) => kind !== "text" || id !== event.call);
        return;
      case "tool-started":
        happenings.push({ kind: "tool", id: event.callId, call: event });
        return;
      case "tool-finished": {
        const call = find("tool", event.callId);
        if (call) call.end = event;
        return;
      }
      case "pause-opened":
        happenings.push({ kind: "pause", id: event.ask, pause: event.pause });
        step.state = "paused";
        return;
      case "pause-closed": {
        const pause = find("pause", event.ask);
        if (pause) pause.outcome = event.outcome;
        if (step.state === "paused" && happenings.every((one) => one.kind !== "pause" || one.outcome)) {
          step.state = "running";
        }
      }
    }
  }

  /** A run can be ended past its journal, with steps still open. */
  private conclude(at: string): void {
    this.isOver = true;
    for (const step of this.steps) if (step.endedAt === undefined) end(step, "cancelled", at);
  }
}

function end(step: Step, state: StepState, at: string): void {
  step.state = state;
  step.endedAt = Date.parse(at);
}
