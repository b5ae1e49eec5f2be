import { ModelCallError } from "./model-errors.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Servers of the same protocol differ in the fields that carry settings. */
export type Dialect = "openrouter" | "openai" | "compatible";

/** Where chat requests go. Only `host` is safe to show. */
export interface Endpoint {
  readonly url: string;
  readonly host: string;
  readonly dialect: Dialect;
  /** On this machine. */
  readonly local: boolean;
  readonly authorization: string | undefined;
  readonly keyVariable: "OPENROUTER_API_KEY" | "AGBOSS_MODEL_KEY";
  /** Text that no message may hold. */
  readonly secrets: readonly string[];
}

const OPENROUTER_URL = "https://openrouter.ai/api/v1";
const DIALECTS: ReadonlyMap<string, Dialect> = new Map([
  ["openrouter.ai", "openrouter"],
  ["api.openai.com", "openai"],
]);
const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
/** Hiding a query's `1` or `on` wherever it stands would garble the provider's words. */
const SHORTEST_SECRET_IN_QUERY = 4;

/** The id that is sent for a component's `model`. */
export function modelIdFor(env: Environment, model: string): string {
  return variable(env, "AGBOSS_MODEL") ?? model;
}

/** Throws if the environment gives no way to call this model. */
export function endpointFor(env: Environment, model: string): Endpoint {
  const id = modelIdFor(env, model);
  const base = variable(env, "AGBOSS_MODEL_URL");
  if (base !== undefined) return endpointAt(base, env, "AGBOSS_MODEL_KEY", id);

  if (variable(env, "OPENROUTER_API_KEY") === undefined) {
    throw notConfigured(
      id,
      "no provider is set. Set OPENROUTER_API_KEY to use openrouter.ai, or set AGBOSS_MODEL_URL to an OpenAI-compatible base URL, with AGBOSS_MODEL_KEY if it needs a key and AGBOSS_MODEL to replace every model id.",
    );
  }
  if (id.startsWith("typesafe/")) {
    throw new ModelCallError(
      "model.decision-unsupported",
      `Cannot call "${id}" at openrouter.ai: decision models are not supported yet. Name a chat model, in \`model\` or in AGBOSS_MODEL.`,
    );
  }
  return endpointAt(OPENROUTER_URL, env, "OPENROUTER_API_KEY", id);
}

function endpointAt(
  base: string,
  env: Environment,
  keyVariable: Endpoint["keyVariable"],
  model: string,
): Endpoint {
  const url = URL.canParse(base) ? new URL(base) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw notConfigured(
      model,
      "AGBOSS_MODEL_URL is not an http or https URL. Set it to a base URL such as http://localhost:11434/v1.",
    );
  }
  const key = variable(env, keyVariable);
  if (key !== undefined && /[^ -~]/.test(key)) {
    throw notConfigured(
      model,
      `${keyVariable} holds a character that cannot be sent to ${url.host} in a header. Copy the key again.`,
    );
  }
  const login = [url.username, url.password].map(decoded);
  const basic = login.join("") === "" ? undefined : Buffer.from(login.join(":")).toString("base64");
  if (key !== undefined && basic !== undefined) {
    throw notConfigured(
      model,
      `AGBOSS_MODEL_URL holds a login for ${url.host}, and AGBOSS_MODEL_KEY is set too. Remove one of them.`,
    );
  }
  const query = [url.search.slice(1), ...url.searchParams.values()].filter(
    (text) => text.length >= SHORTEST_SECRET_IN_QUERY,
  );
  return {
    url: `${url.origin}${url.pathname.replace(/\/+$/, "")}/chat/completions${url.search}`,
    host: url.host,
    dialect: DIALECTS.get(url.hostname) ?? "compatible",
    local: LOOPBACK.test(url.hostname),
    authorization: key === undefined ? basic && `Basic ${basic}` : `Bearer ${key}`,
    keyVariable,
    secrets: [key ?? "", basic ?? "", ...login, ...query].filter((secret) => secret !== ""),
  };
}

function variable(env: Environment, name: string): string | undefined {
  const value = env[name]?.trim();
  return value === "" ? undefined : value;
}

function decoded(component: string): string {
  try {
    return decodeURIComponent(component);
  } catch {
    return component;
  }
}

function notConfigured(model: string, reason: string): ModelCallError {
  return new ModelCallError("model.not-configured", `Cannot call "${model}": ${reason}`);
}
