import type { ModelPrice } from "../authoring/model-options.js";

/** Where a provider's costs come from. A cost that it reports always comes first, and then a component's `price`. */
export class ModelCost {
  private constructor(readonly prices: Readonly<Record<string, ModelPrice>>) {}

  /** Only what the provider reports. This is the default. */
  static fromResponse(): ModelCost {
    return new ModelCost({});
  }

  /** A price for each model, by its id. */
  static fromPrices(prices: Readonly<Record<string, ModelPrice>>): ModelCost {
    return new ModelCost(prices);
  }
}
