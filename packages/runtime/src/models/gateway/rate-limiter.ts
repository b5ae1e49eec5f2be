import type { ChatRequest, Usage } from "../chat-model.js";
import type { RateLimitPolicy } from "../rate-limit-policy.js";
import type { Time } from "./time.js";

const MINUTE = 60_000;
const CHARACTERS_PER_TOKEN = 4;

/** Leave for one attempt. */
export interface Turn {
  end(usage: Usage | undefined): void;
}

interface Waiter {
  readonly tokens: number;
  readonly admit: () => void;
}

interface Start {
  readonly at: number;
  tokens: number;
}

/** What a request counts for until the provider says. */
export function estimatedTokens({ messages, tools }: ChatRequest): number {
  const parameters = tools.map((tool) => tool.parameters);
  const texts = messages.map((message) => [message.text, "calls" in message ? message.calls : []]);
  return Math.ceil(JSON.stringify([texts, parameters]).length / CHARACTERS_PER_TOKEN);
}

/** Admits attempts strictly in the order that they came. It has a timer only while one of them waits for time to pass. */
export class RateLimiter {
  private readonly queue = new Set<Waiter>();
  /** The attempts that began in the last minute, oldest first. */
  private readonly recent = new Set<Start>();
  private recentTokens = 0;
  private running = 0;
  private stopTimer: (() => void) | undefined;

  constructor(
    private readonly policy: RateLimitPolicy,
    private readonly time: Time,
  ) {}

  /** Rejects with the signal's reason, and gives up its place, as soon as that aborts. */
  enter(estimate: () => number, signal: AbortSignal): Promise<Turn> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = (): void => {
        this.queue.delete(waiter);
        reject(signal.reason as Error);
        this.advance();
      };
      const waiter: Waiter = {
        tokens: this.policy.tokensPerMinute === Infinity ? 0 : estimate(),
        admit: () => {
          signal.removeEventListener("abort", leave);
          resolve(this.begin(waiter.tokens));
        },
      };
      signal.addEventListener("abort", leave);
      this.queue.add(waiter);
      this.advance();
    });
  }

  private begin(tokens: number): Turn {
    const start = { at: this.time.now(), tokens };
    this.running++;
    this.recent.add(start);
    this.recentTokens += tokens;
    return {
      end: (usage) => {
        this.running--;
        const used = (usage?.inputTokens ?? tokens) + (usage?.outputTokens ?? 0);
        if (this.recent.has(start)) this.recentTokens += used - tokens;
        start.tokens = used;
        this.advance();
      },
    };
  }

  private readonly advance = (): void => {
    const { maxConcurrentCalls, callsPerMinute, tokensPerMinute } = this.policy;
    const now = this.time.now();
    this.stopTimer?.();
    this.stopTimer = undefined;
    for (const start of this.recent) {
      if (now - start.at < MINUTE) break;
      this.recent.delete(start);
      this.recentTokens -= start.tokens;
    }
    for (const waiter of this.queue) {
      if (this.running >= maxConcurrentCalls) return;
      const [oldest] = this.recent;
      // A request that is larger than the whole limit goes once the minute is clear.
      if (
        oldest &&
        (this.recent.size >= callsPerMinute || this.recentTokens + waiter.tokens > tokensPerMinute)
      ) {
        this.stopTimer = this.time.clock.schedule({ milliseconds: oldest.at + MINUTE - now }, this.advance);
        return;
      }
      this.queue.delete(waiter);
      waiter.admit();
    }
  };
}
