import type { Usage } from "../models/chat-model.js";
import { InjectionToken } from "./injection.js";

export interface RouteRequest {
  /** What the decision is about. */
  readonly input: string;
  readonly options: readonly { readonly name: string; readonly description: string }[];
  readonly instructions?: string;
}

export interface RouteDecision {
  /** The name of the option chosen. */
  readonly next: string;
  /** How it came to be chosen, for a log. */
  readonly reason: string;
  /** From 0 to 1, if a decision model gave it. */
  readonly confidence?: number;
}

export type RouteOutcome =
  | { readonly kind: "decided"; readonly decision: RouteDecision; readonly usage?: Usage }
  | {
      readonly kind: "failed";
      readonly reason: string;
      readonly usage?: Usage;
      /** What the model chose, if that is none of the options. */
      readonly unknownOption?: string;
      readonly cause?: unknown;
    };

/** Makes small decisions inside a component, on the running workflow's `defaults.router.model`. */
export interface RouterEngine {
  readonly name: string;
  /** It never rejects. The call ends with the step that makes it, and its spend is that step's. */
  readonly route: (request: RouteRequest) => Promise<RouteOutcome>;
}

export type RouterFactory = (name: string) => RouterEngine;

/** It needs no provider. */
export const ROUTER_FACTORY = new InjectionToken<RouterFactory>("ROUTER_FACTORY");
