import type { Json } from "@agboss/core";
import { loadLibrary } from "../errors/libraries.js";
import type { ChatRequest, Usage } from "./chat-model.js";
import type { Protocol } from "./http/protocol.js";
import type { Transport } from "./http/transport.js";
import type { Dialect } from "./openai/dialect.js";
import type {
  DecisionReply,
  DecisionRequest,
  ModelProviderHandler,
  ProviderCall,
  ProviderReply,
} from "./provider.js";

// The transport and the protocols are loaded on first use, so that a run without a model call never pays for undici.

const OPENROUTER_URL = "https://openrouter.ai/api/v1";

/** Kept out of the classes, so that a subclass sees none of it. */
const transports = new WeakMap<HttpProvider, Promise<Transport>>();

/** What the providers that agboss ships have in common. */
abstract class HttpProvider {
  /** Used unless the provider's options give a base URL. */
  readonly defaultBaseUrl: string | undefined;
  /** The environment variable that holds the key, unless the provider's options name another. */
  readonly defaultApiKey: string | undefined;
  /** Sent with every request. One of these replaces agboss's own header of the same name. */
  protected readonly headers: Readonly<Record<string, string>> = {};
  /** Added to the body of every request. A field that agboss writes itself keeps its value. */
  protected readonly requestFields: Readonly<Record<string, Json>> = {};

  /** Closes the connections, and fails the calls in flight. A later call connects anew. */
  async close(): Promise<void> {
    const transport = transports.get(this);
    transports.delete(this);
    // If it failed to load, the calls have said so.
    await (await transport?.catch(() => undefined))?.close();
  }
}

/** Any server that speaks OpenAI's Chat Completions protocol, such as Ollama, vLLM or llama.cpp. It needs a base URL. */
export class OpenAiCompatibleProvider extends HttpProvider implements ModelProviderHandler {
  chat(request: ChatRequest, call: ProviderCall): Promise<ProviderReply> {
    return send(this, chatCompletions(undefined), request, call);
  }
}

/** OpenAI's own API. Tools go in strict mode wherever their schema allows it. */
export class OpenAiProvider extends HttpProvider implements ModelProviderHandler {
  override readonly defaultBaseUrl: string = "https://api.openai.com/v1";
  override readonly defaultApiKey: string = "OPENAI_API_KEY";

  chat(request: ChatRequest, call: ProviderCall): Promise<ProviderReply> {
    return send(this, chatCompletions("openai"), request, call);
  }
}

/** OpenRouter's chat models. */
export class OpenRouterProvider extends HttpProvider implements ModelProviderHandler {
  override readonly defaultBaseUrl: string = OPENROUTER_URL;
  override readonly defaultApiKey: string = "OPENROUTER_API_KEY";

  chat(request: ChatRequest, call: ProviderCall): Promise<ProviderReply> {
    return send(this, chatCompletions("openrouter"), request, call);
  }
}

/** Anthropic's Messages API, or a server that speaks it. */
export class AnthropicProvider extends HttpProvider implements ModelProviderHandler {
  override readonly defaultBaseUrl: string = "https://api.anthropic.com/v1";
  override readonly defaultApiKey: string = "ANTHROPIC_API_KEY";

  chat(request: ChatRequest, call: ProviderCall): Promise<ProviderReply> {
    const protocol = import("./anthropic/protocol.js").then(({ messagesApi }) => messagesApi);
    return send(this, protocol, request, call);
  }
}

/** OpenRouter's decision models, such as `typesafe/jev-1.13`. */
export class DecisionsProvider extends HttpProvider implements ModelProviderHandler {
  override readonly defaultBaseUrl: string = OPENROUTER_URL;
  override readonly defaultApiKey: string = "OPENROUTER_API_KEY";

  routeTo(request: DecisionRequest, call: ProviderCall): Promise<DecisionReply> {
    const protocol = import("./decisions/protocol.js").then(({ decisionsApi }) => decisionsApi);
    return send(this, protocol, request, call);
  }
}

async function chatCompletions(dialect: Dialect | undefined): Promise<Protocol<ChatRequest, ProviderReply>> {
  return (await import("./openai/protocol.js")).chatCompletions(dialect);
}

async function send<Request extends { readonly model: string }, Reply extends object>(
  provider: HttpProvider,
  loading: Promise<Protocol<Request, Reply>>,
  request: Request,
  call: ProviderCall,
): Promise<Reply & { readonly usage: Usage }> {
  const opening =
    transports.get(provider) ??
    loadLibrary(() => import("./http/transport.js")).then(({ Transport }) => new Transport());
  transports.set(provider, opening);
  const [transport, protocol] = await Promise.all([opening, loading]);
  const options = {
    defaultBaseUrl: provider.defaultBaseUrl,
    headers: provider["headers"],
    requestFields: provider["requestFields"],
  };
  return transport.send(protocol, options, request, call);
}
