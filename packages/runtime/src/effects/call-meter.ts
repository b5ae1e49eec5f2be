import type { SpendRecord, Visit } from "@agboss/core";
import type { ModelPrice } from "../authoring/model-options.js";
import { Hold } from "../budgets/hold.js";
import { worstCaseOf } from "../budgets/worst-case.js";
import type { Abortable } from "../engine/abortable.js";
import type { Attempt } from "../engine/attempt.js";
import type { ChatRequest, Meter, Recipient, Usage } from "../models/chat-model.js";
import type { ModelSettings } from "../settings/components.js";

/** Keeps one model call's spend on its effect's attempt: a record for each request that may have been billed. */
export class CallMeter implements Meter {
  /** The record of the latest request, billed or not. */
  latest: SpendRecord;
  /** Why a request was not admitted. */
  refusal: unknown;
  /** The last request's cost, on its way to the ledger. */
  ending: Promise<void> | undefined;
  /** The request that has yet to report its usage. Its cost is unknown, and that is what an abort leaves behind. */
  private open: SpendRecord | undefined;
  private price: ModelPrice | undefined;
  private hold: Hold | undefined;

  constructor(
    private readonly attempt: Attempt,
    private readonly visit: Visit,
    private readonly call: SpendRecord,
    private readonly settings: ModelSettings,
    private readonly request: Pick<ChatRequest, "messages" | "tools">,
  ) {
    this.latest = call;
    this.price = settings.price;
    this.replace(call);
  }

  admit(abortable: Abortable, recipient?: Recipient): Promise<void> | undefined {
    return this.attempt.run.budget.isLimited ? this.reserve(abortable.signal, recipient) : undefined;
  }

  begin(recipient: Recipient): void {
    const { model, provider } = recipient;
    this.price = this.priceFor(recipient);
    const { caller, category } = this.call;
    const record = { caller, category, model, provider };
    this.replace(this.hold ? { ...record, ...this.hold.marks } : record);
  }

  /** A lost request counts for what is known of it, or else for what was reserved. It never fails a run. */
  lose(usage: Usage | undefined, wasCut: boolean): void {
    const spend = this.open && usage && priced(this.open, usage, wasCut ? undefined : this.price);
    this.replace(spend);
    this.count(spend);
  }

  /** Throws if the call has no cost, and runs under a limit. */
  settle(usage: Usage): SpendRecord {
    const spend = priced(this.open ?? this.call, usage, this.price);
    this.replace(spend);
    this.count(spend);
    this.attempt.run.budget.checkPriced(this.visit, spend);
    return spend;
  }

  private async reserve(signal: AbortSignal, recipient: Recipient | undefined): Promise<void> {
    // A request that is still waiting has cost nothing.
    this.replace(undefined);
    const { attempt, visit, settings, request } = this;
    const nanoUsd = worstCaseOf({ ...settings, ...request }, this.priceFor(recipient)) ?? 0;
    try {
      this.hold = await Hold.take(attempt, visit, { nanoUsd, isStrict: settings.hasChosenMaxTokens }, signal);
    } catch (error) {
      if (!signal.aborted) this.refusal = error;
      throw error;
    }
    signal.throwIfAborted();
    if (!recipient) this.replace({ ...this.call, ...this.hold.marks });
  }

  private priceFor(recipient: Recipient | undefined): ModelPrice | undefined {
    return (recipient?.isOtherModel ? undefined : this.settings.price) ?? recipient?.price;
  }

  /** The cost counts before its reservation is freed, so that there is no moment in which neither does. */
  private count(spend: SpendRecord | undefined): void {
    const { run, effect, isAborted } = this.attempt;
    // The entry of an aborted attempt is written already, without the cost.
    const counted = spend && isAborted && this.hold ? { ...this.call, ...this.hold.marks } : spend;
    if (counted) run.budget.add(effect.key, counted);
    if (this.hold) this.ending = this.hold.end(counted);
    this.open = this.hold = undefined;
  }

  private replace(record: SpendRecord | undefined): void {
    this.attempt.bill(record, this.open);
    this.open = record;
    if (record) this.latest = record;
  }
}

/** The provider's own figure comes first. Each token of the input is fresh, read from the cache or written to it. */
function priced(call: SpendRecord, usage: Usage, price: ModelPrice | undefined): SpendRecord {
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0, costUsd } = usage;
  const used = Object.assign({}, call, usage);
  if (costUsd !== undefined) return Object.assign(used, { costSource: "api" } as const);
  if (!price || inputTokens === undefined || outputTokens === undefined) return used;
  const { inputPerMillion, outputPerMillion } = price;
  const perMillion =
    Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens) * inputPerMillion +
    cacheReadTokens * (price.cachedInputPerMillion ?? inputPerMillion) +
    cacheWriteTokens * (price.cacheWritePerMillion ?? inputPerMillion) +
    outputTokens * outputPerMillion;
  return Object.assign(used, { costUsd: perMillion / 1e6, costSource: "price-table" } as const);
}
