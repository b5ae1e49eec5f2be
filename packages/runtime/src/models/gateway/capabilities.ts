import type { Awaitable } from "../../authoring/handlers.js";
import type { ChatRequest } from "../chat-model.js";
import { ModelCallError, type ModelErrorCode } from "../model-errors.js";
import type { ModelCapabilities, ModelConnection, ModelProviderHandler } from "../provider.js";
import { calleeOf } from "./failures.js";
import type { Watchdog } from "./time.js";

/** What a provider says of its models. Calls that come together share one question, and only an answer is kept. */
export class Capabilities {
  private readonly answers = new Map<string, ModelCapabilities | undefined>();
  private readonly questions = new Map<string, Promise<void>>();

  constructor(
    private readonly handler: ModelProviderHandler,
    private readonly connection: ModelConnection,
  ) {}

  of(model: string, watchdog: Watchdog): Awaitable<ModelCapabilities> {
    return this.handler.capabilities ? (this.answers.get(model) ?? this.learn(model, watchdog)) : { model };
  }

  private async learn(model: string, watchdog: Watchdog): Promise<ModelCapabilities> {
    if (!this.answers.has(model)) {
      const question = this.questions.get(model) ?? this.ask(model);
      this.questions.set(model, question);
      try {
        await watchdog.race(question);
      } finally {
        if (this.questions.get(model) === question) this.questions.delete(model);
      }
      watchdog.progress();
    }
    const answer = this.answers.get(model);
    if (answer) return answer;
    const { provider } = this.connection;
    throw refusal("model.unknown-model", provider, model, "the provider has no such model. Check the id.");
  }

  private async ask(model: string): Promise<void> {
    this.answers.set(model, await this.handler.capabilities?.(model, this.connection));
  }
}

/** Throws for what the model cannot honour, and leaves out what it honours by being told nothing. */
export function fitted(can: ModelCapabilities, provider: string, request: ChatRequest): ChatRequest {
  const { model, tools, messages, temperature, reasoning, promptCaching } = request;
  if (can.toolCalling === false && tools.length > 0) {
    const reason = "it calls no tools, which tools, typed answers and decisions need. Use another model.";
    throw refusal("model.no-tool-calling", provider, model, reason);
  }
  const unsupported =
    (can.temperature === false && temperature !== undefined && "temperature") ||
    (can.reasoning === false && reasoning?.mode === "on" && "reasoning") ||
    (can.attachments === false &&
      messages.some((one) => one.role === "user" && !!one.attachments?.length) &&
      "attachments");
  if (unsupported) {
    const reason = `it takes no \`${unsupported}\`. Leave that out, or use another model.`;
    throw refusal("model.unsupported-setting", provider, model, reason);
  }
  if (can.reasoning !== false && can.promptCaching !== false) return request;
  return {
    ...request,
    reasoning: can.reasoning === false ? undefined : reasoning,
    promptCaching: can.promptCaching === false ? undefined : promptCaching,
  };
}

function refusal(code: ModelErrorCode, provider: string, model: string, reason: string): ModelCallError {
  return new ModelCallError(code, `Cannot call ${calleeOf(provider, model)}: ${reason}`);
}
