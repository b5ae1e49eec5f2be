import type { Execution, SpendRecord } from "@agboss/core";
import type { ModelPrice } from "../authoring/model-options.js";
import type { Attempt } from "../engine/attempt.js";
import type { Meter, Recipient, Usage } from "../models/chat-model.js";

/** Keeps one model call's spend on its effect's attempt: a record for each request that may have been billed. */
export class CallMeter implements Meter {
  /** The record of the latest request, billed or not. */
  latest: SpendRecord;
  /** The request that has yet to report its usage. Its cost is unknown, and that is what an abort leaves behind. */
  private open: SpendRecord | undefined;
  private price: ModelPrice | undefined;

  constructor(
    private readonly attempt: Attempt,
    private readonly call: SpendRecord,
    private readonly ownPrice: ModelPrice | undefined,
  ) {
    this.latest = call;
    this.price = ownPrice;
    this.replace(call);
  }

  begin({ provider, model, price, isOtherModel }: Recipient): void {
    this.price = (isOtherModel ? undefined : this.ownPrice) ?? price;
    this.replace({ ...this.call, model, provider });
  }

  /** A lost request counts towards a limit for what is known of it, and never fails a run for what is not. */
  lose(usage: Usage | undefined, wasCut: boolean): void {
    if (!this.open) return;
    const spend = usage && priced(this.open, usage, wasCut ? undefined : this.price);
    this.replace(spend);
    this.open = undefined;
    this.attempt.run.budget.add(this.attempt.effect.key, spend?.costUsd);
  }

  /** Throws if the call has no cost, and runs under a limit. */
  settle(execution: Execution, usage: Usage): SpendRecord {
    const spend = priced(this.open ?? this.call, usage, this.price);
    this.replace(spend);
    this.attempt.run.budget.record(execution, this.attempt.effect.key, spend);
    return spend;
  }

  private replace(record: SpendRecord | undefined): void {
    this.attempt.bill(record ? [record] : [], this.open);
    this.open = record;
    if (record) this.latest = record;
  }
}

/** The provider's own figure comes first. Each token of the input is fresh, read from the cache or written to it. */
function priced(call: SpendRecord, usage: Usage, price: ModelPrice | undefined): SpendRecord {
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0, costUsd } = usage;
  if (costUsd !== undefined) return { ...call, ...usage, costSource: "api" };
  if (!price || inputTokens === undefined || outputTokens === undefined) return { ...call, ...usage };
  const { inputPerMillion, outputPerMillion } = price;
  const perMillion =
    Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens) * inputPerMillion +
    cacheReadTokens * (price.cachedInputPerMillion ?? inputPerMillion) +
    cacheWriteTokens * (price.cacheWritePerMillion ?? inputPerMillion) +
    outputTokens * outputPerMillion;
  return { ...call, ...usage, costUsd: perMillion / 1e6, costSource: "price-table" };
}
