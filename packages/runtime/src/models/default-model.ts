import { type ChatCall, ChatModel, type ChatReply, type ChatRequest } from "./chat-model.js";
import { endpointFor, type Environment, modelIdFor } from "./endpoint.js";
import type { OpenAiClient } from "./openai/client.js";

/** OpenRouter, or the OpenAI-compatible server at `AGBOSS_MODEL_URL`. */
export class DefaultChatModel extends ChatModel {
  readonly #env: Environment;
  #client: Promise<OpenAiClient> | undefined;

  constructor(env: Environment) {
    super();
    this.#env = env;
  }

  override async chat(request: ChatRequest, call: ChatCall): Promise<ChatReply> {
    call.signal.throwIfAborted();
    const endpoint = endpointFor(this.#env, request.model);
    // Loaded here so that a run without a model call never pays for undici.
    this.#client ??= import("./openai/client.js").then(({ OpenAiClient }) => new OpenAiClient(endpoint));
    const client = await this.#client;
    return client.chat({ ...request, model: modelIdFor(this.#env, request.model) }, call.signal);
  }

  /** Closes the connections, and fails the calls in flight. A later call connects anew. */
  override async close(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    await (await client)?.close();
  }
}
