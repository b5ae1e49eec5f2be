import { AgbossError } from "../errors/agboss-error.js";
import { checkOptionKeys } from "../errors/option-keys.js";
import { whole } from "../settings/rules.js";
import { BaseMemoryStrategy, type MemoryContext, type MemoryView } from "./strategy.js";

export interface SlidingWindowOptions {
  readonly turns: number;
  /** All that the agent's compaction keeps, by default. */
  readonly summaries?: number;
}

/** Shows the latest turns and summaries. A subclass gives the numbers to `super`. */
export class SlidingWindowStrategy extends BaseMemoryStrategy {
  override readonly uncompactedTurns: number;
  readonly #summaries: number;

  constructor(options: SlidingWindowOptions) {
    super();
    checkOptionKeys("the options of SlidingWindowStrategy", options, ["turns", "summaries"]);
    this.uncompactedTurns = count("turns", options.turns);
    this.#summaries = options.summaries === undefined ? Infinity : count("summaries", options.summaries);
  }

  buildContext({ history, summaries }: MemoryContext): MemoryView {
    return { history: last(history, this.uncompactedTurns), summaries: last(summaries, this.#summaries) };
  }
}

function count(key: string, value: unknown): number {
  const [expected, fits] = whole(0);
  if (fits(value)) return value;
  throw new AgbossError("setting.invalid", `\`${key}\` of SlidingWindowStrategy must be ${expected}.`);
}

function last<Item>(items: readonly Item[], limit: number): Item[] {
  return items.slice(Math.max(0, items.length - limit));
}
