import type { FeatureImports } from "@agboss/core";
import { InjectionToken } from "../authoring/injection.js";
import type * as Events from "../authoring/observers.js";

/** Work that has no hooks of its own, and that only a trace shows. */
export interface OtherStartEvent extends Events.NodeEvent {
  readonly operation: string;
  readonly name: string;
}

/** The Start event of each kind of work. */
export interface Starts {
  readonly Execution: Events.ExecutionStartEvent;
  readonly Agent: Events.AgentStartEvent;
  readonly Router: Events.RouterStartEvent;
  readonly Action: Events.ActionStartEvent;
  readonly Tool: Events.ToolStartEvent;
  readonly Model: Events.ModelStartEvent;
  readonly Rag: Events.RagStartEvent;
  readonly Guardrail: Events.GuardrailStartEvent;
  readonly Channel: Events.ChannelStartEvent;
  readonly Judge: Events.JudgeStartEvent;
  readonly Other: OtherStartEvent;
}

export type WorkKind = keyof Starts;

export type Work = { [Kind in WorkKind]: { readonly kind: Kind; readonly event: Starts[Kind] } }[WorkKind];

/** The End event of any kind of work. */
export type AnyEndEvent = Events.EventEnding &
  Partial<
    Events.ExecutionEndEvent &
      Events.RouterEndEvent &
      Events.ToolEndEvent &
      Events.ModelEndEvent &
      Events.RagEndEvent &
      Events.GuardrailEndEvent &
      Events.JudgeEndEvent
  >;

export interface Trace {
  /** Runs the work's own code. */
  within<Result>(code: () => Result): Result;
  /** `at` is `performance.now()` when the work ended; masking may have taken a while since. */
  end(event: AnyEndEvent, at: number): void;
}

/** Unlike an observer, it hears of work before that begins, and knows what the work is part of. */
export interface Tracer {
  /** Whether its End events carry values and messages. Its Start events never do. */
  readonly capturesContent: boolean;
  start(work: Work, parent: Trace | undefined): Trace;
}

export interface Tracing {
  /** It is called once, when an app starts. */
  readonly open: () => Promise<Tracer>;
  readonly features: FeatureImports;
}

export const TRACER = new InjectionToken<Tracing>("the tracer");
