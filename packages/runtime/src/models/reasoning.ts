export const ReasoningEffort = {
  Minimal: "minimal",
  Low: "low",
  Medium: "medium",
  High: "high",
  ExtraHigh: "xhigh",
} as const;
export type ReasoningEffort = (typeof ReasoningEffort)[keyof typeof ReasoningEffort];

/** Providers take an effort or a budget, not both. */
export type ReasoningOptions =
  | { readonly effort?: ReasoningEffort; readonly budget?: never }
  | { readonly budget: { readonly tokens: number }; readonly effort?: never };

/** Whether, and how much, a model thinks before it answers. */
export class Reasoning {
  private constructor(
    readonly mode: "modelDecides" | "off" | "on",
    readonly effort?: ReasoningEffort,
    readonly budgetTokens?: number,
  ) {}

  /** Sends no setting. This is the default. */
  static modelDecides(): Reasoning {
    return new Reasoning("modelDecides");
  }

  static off(): Reasoning {
    return new Reasoning("off");
  }

  static on(options: ReasoningOptions = {}): Reasoning {
    return new Reasoning("on", options.effort, options.budget?.tokens);
  }
}
