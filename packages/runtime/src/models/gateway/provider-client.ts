import type { Fallback, Leg, ModelProviderPart, Server } from "@agboss/core";
import { delayAfter } from "../../authoring/retry-policy.js";
import { copy } from "../../dto/copy.js";
import type { Abortable } from "../../engine/abortable.js";
import { isThenable } from "../../engine/awaitable.js";
import { AgbossError, messageOf } from "../../errors/agboss-error.js";
import {
  type Environment,
  type Provider,
  providerSettings,
  type ProviderSettings,
} from "../../settings/providers.js";
import type { Duration } from "../../units/units.js";
import type { ChatCall, ChatReply, ChatRequest, Recipient, Usage } from "../chat-model.js";
import { ModelCallError } from "../model-errors.js";
import type { ModelCapabilities, ModelProviderHandler } from "../provider.js";
import { Call } from "./call.js";
import { Capabilities, fitted } from "./capabilities.js";
import { CircuitBreaker } from "./circuit-breaker.js";
import { afterAttempts, calleeOf, failureOf, scrubbed, silenceError } from "./failures.js";
import { estimatedTokens, RateLimiter } from "./rate-limiter.js";
import { chatReplyOf, decisionReplyOf } from "./replies.js";
import { sleep, type Time, Watchdog } from "./time.js";

/** One call, on its way through providers and attempts. */
export interface Errand {
  readonly request: ChatRequest;
  readonly call: ChatCall;
  /** Aborts with the call, and when the app closes. */
  readonly abortable: Abortable;
  /** At every provider so far. */
  attempts: number;
}

/** Holds one provider, whose methods each make one attempt, to its timeout, its rate limit and its retry policy. */
export class ProviderClient implements Server {
  readonly part: ModelProviderPart;
  readonly settings: ProviderSettings;
  readonly fallback: Fallback | undefined;
  private readonly handler: ModelProviderHandler;
  private readonly limiter: RateLimiter | undefined;
  private readonly capabilities: Capabilities;
  private readonly breakers = new Map<string, CircuitBreaker>();

  constructor(
    provider: Provider,
    env: Environment,
    private readonly time: Time,
  ) {
    this.part = provider.part;
    this.handler = provider.handler;
    this.settings = providerSettings(provider, env);
    this.fallback = this.settings.fallback;
    this.limiter = this.settings.rateLimit && new RateLimiter(this.settings.rateLimit, time);
    this.capabilities = new Capabilities(this.handler, this.settings.connection);
  }

  /** The models whose circuits are open. */
  get openModels(): string[] {
    return [...this.breakers].flatMap(([model, { isOpen }]) => (isOpen ? [model] : []));
  }

  breakerOf(model: string): CircuitBreaker {
    let breaker = this.breakers.get(model);
    if (!breaker) this.breakers.set(model, (breaker = new CircuitBreaker(this.settings.breaker, this.time)));
    return breaker;
  }

  /** Rejects with a `ModelCallError`, or with the signal's reason. */
  async call(leg: Leg<ProviderClient>, errand: Errand): Promise<ChatReply> {
    const { lack, prices } = this.settings;
    if (lack !== undefined) {
      throw new ModelCallError(
        "model.not-configured",
        `Cannot call ${calleeOf(this.part.name, leg.model)}: ${lack}`,
      );
    }
    const errors: ModelCallError[] = [];
    const { model } = leg;
    const isOtherModel = model !== errand.request.model;
    const recipient = { provider: this.part.name, model, price: prices.get(model), isOtherModel };
    for (;;) {
      const admitted = errand.call.meter?.admit(errand.abortable, recipient);
      if (admitted) await admitted;
      try {
        return await this.attempt(leg, errand, recipient);
      } catch (thrown) {
        errand.abortable.throwIfAborted();
        const error = thrown as ModelCallError;
        const delay = this.delayAfter(error, errors.push(error));
        if (!delay) throw afterAttempts(error, errors);
        await sleep(this.time, delay, errand.abortable.signal);
      }
    }
  }

  async close(): Promise<void> {
    try {
      await this.handler.close?.();
    } catch (thrown) {
      const reason = scrubbed(messageOf(thrown), this.settings.connection);
      throw new AgbossError("di.hook-failed", `${this.part.className}.close failed: ${reason}`);
    }
  }

  private async attempt(leg: Leg<ProviderClient>, errand: Errand, recipient: Recipient): Promise<ChatReply> {
    const { model } = leg;
    const { call, abortable } = errand;
    const { connection, timeout } = this.settings;
    if (errand.attempts++ > 0) call.onRetry?.();
    const turn =
      this.limiter && (await this.limiter.enter(() => estimatedTokens(errand.request), abortable.signal));
    const watchdog = new Watchdog(this.time, timeout, () => silenceError(connection, model, timeout));
    watchdog.follow(abortable);
    let isSent = false;
    let usage: Usage | undefined;
    try {
      const asking = this.capabilities.of(model, watchdog);
      const send = this.prepare(leg, errand, watchdog, isThenable(asking) ? await asking : asking);
      watchdog.throwIfAborted();
      call.meter?.begin(recipient);
      isSent = true;
      const reply = await watchdog.race(send());
      usage = reply.usage;
      return reply;
    } catch (thrown) {
      abortable.throwIfAborted();
      const error = failureOf(thrown, connection, model);
      usage = isSent ? error.usage : undefined;
      call.meter?.lose(usage, error.failure !== undefined);
      throw error;
    } finally {
      watchdog.stop();
      turn?.end(usage);
    }
  }

  /** Does all that comes before a request is sent, and gives the function that sends it. */
  private prepare(
    { model, purpose }: Leg<ProviderClient>,
    { request, call }: Errand,
    watchdog: Watchdog,
    capabilities: ModelCapabilities,
  ): () => Promise<ChatReply> {
    const { handler } = this;
    const { connection, timeout, reasoning, promptCaching } = this.settings;
    let hasStreamed = false;
    const onText = (text: unknown): void => {
      if (!watchdog.progress() || typeof text !== "string" || text === "") return;
      hasStreamed = true;
      call.onText?.(text);
    };
    const attempt = new Call(connection, timeout, onText, watchdog);

    const questions = purpose === "decision" && call.decision?.();
    if (questions) {
      const asked = { model, ...questions };
      return async () => decisionReplyOf(await handler.routeTo?.(asked, attempt), asked);
    }
    const asked = fitted(capabilities, this.part.name, {
      model,
      tools: request.tools,
      temperature: request.temperature,
      maxTokens: request.maxTokens,
      // They share structure with the journal.
      messages: copy(request.messages),
      reasoning: request.reasoning ?? reasoning,
      promptCaching: request.promptCaching ?? promptCaching,
    });
    return async () => {
      const reply = chatReplyOf(await handler.chat?.(asked, attempt), model);
      if (!hasStreamed) onText(reply.message.text);
      return reply;
    };
  }

  /** The wait before another attempt, if there is to be one. */
  private delayAfter({ code, failure, retryAfter }: ModelCallError, attempts: number): Duration | undefined {
    const { retry } = this.settings;
    const isListed = failure !== undefined && (retry.retryOn?.includes(failure) ?? true);
    if (!isListed || code === "model.no-credit" || attempts >= retry.maxAttempts) return undefined;
    if (!retryAfter) return delayAfter(retry, attempts);
    return retryAfter.milliseconds <= retry.maxDelay.milliseconds ? retryAfter : undefined;
  }
}
