import { type ModelProviderPart, STANDARD_MODEL_PROVIDERS } from "@agboss/core";
import { type Environment, type Provider, variable } from "../../settings/providers.js";
import { DecisionsProvider, OpenAiCompatibleProvider } from "../providers.js";
import { DecisionsModelProvider, OPENROUTER_OPTIONS, OpenRouterModelProvider } from "./standard-providers.js";

/** The providers that take an app's calls, once the `AGBOSS_MODEL…` variables have had their say. */
export interface Lineup {
  readonly providers: readonly Provider[];
  /** Replaces every model id. */
  readonly model: string | undefined;
  /** One that is only a guess at what a server offers, and is dropped if the server knows no such path. */
  readonly tentative?: Provider;
}

const NOTHING_SET =
  "no provider is set. Set OPENROUTER_API_KEY to use openrouter.ai, or set AGBOSS_MODEL_URL to an OpenAI-compatible base URL, with AGBOSS_MODEL_KEY if it needs a key and AGBOSS_MODEL to replace every model id.";

class ChatAtUrl extends OpenAiCompatibleProvider {
  override readonly defaultApiKey = "AGBOSS_MODEL_KEY";
}

class DecisionsAtUrl extends DecisionsProvider {
  override readonly defaultApiKey = "AGBOSS_MODEL_KEY";
}

export function lineupOf(listed: readonly Provider[], env: Environment): Lineup {
  const model = variable(env, "AGBOSS_MODEL");
  const hasUrl = variable(env, "AGBOSS_MODEL_URL") !== undefined;
  if (listed.length > 0 && !(hasUrl && model !== undefined)) return { providers: listed, model };
  if (!hasUrl) return { providers: defaults(env), model };

  const { openRouter, decisions } = STANDARD_MODEL_PROVIDERS;
  const chat = atUrl({ ...openRouter, serves: ["*"] }, new ChatAtUrl());
  if (model !== undefined) return { providers: [chat], model };
  const tentative = atUrl(decisions, new DecisionsAtUrl());
  return { providers: [chat, tentative], model, tentative };
}

function defaults(env: Environment): Provider[] {
  const { openRouter, decisions } = STANDARD_MODEL_PROVIDERS;
  const shared = {
    options: OPENROUTER_OPTIONS,
    lack: variable(env, "OPENROUTER_API_KEY") === undefined ? NOTHING_SET : undefined,
  };
  // With no other provider to leave ids to, it takes those without a vendor too.
  const serves = [{ source: "^(?!typesafe/)", flags: "" }];
  return [
    { ...shared, part: { ...openRouter, serves }, handler: new OpenRouterModelProvider() },
    { ...shared, part: decisions, handler: new DecisionsModelProvider() },
  ];
}

function atUrl(like: ModelProviderPart, handler: Provider["handler"]): Provider {
  const part = { ...like, name: "url-model-provider", className: "AGBOSS_MODEL_URL" };
  return { part, options: { baseUrlField: "AGBOSS_MODEL_URL" }, handler };
}
