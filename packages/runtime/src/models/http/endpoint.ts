import { ModelCallError } from "../model-errors.js";
import type { ModelConnection } from "../provider.js";
import type { Protocol, ProviderOptions } from "./protocol.js";

/** Where requests go. `path` and `headers` are not safe to show. */
export interface Endpoint extends Pick<ModelConnection, "provider" | "settings"> {
  readonly origin: string;
  /** With the query. */
  readonly path: string;
  readonly host: string;
  readonly protocol: string;
  /** On this machine. */
  readonly local: boolean;
  /** At the address that the provider's class has by default. */
  readonly isOwnService: boolean;
  readonly headers: Readonly<Record<string, string>>;
  /** Text that no message may hold. */
  readonly secrets: readonly string[];
}

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const NOT_IN_A_HEADER = /[^ -~]/;
const CREDENTIAL_HEADER = /auth|key|token|secret|cookie|password|signature/;
/** Hiding a query's `1` or `on` wherever it stands would garble the provider's words. */
const SHORTEST_LIKELY_SECRET = 4;

/** Throws if the connection gives no way to call the model. */
export function endpointOf(
  protocol: Omit<Protocol<never, unknown>, "prepare">,
  options: ProviderOptions,
  { provider, settings, baseUrl = options.defaultBaseUrl, apiKey }: ModelConnection,
  model: string,
): Endpoint {
  const notConfigured = (reason: string): ModelCallError =>
    new ModelCallError("model.not-configured", `Cannot call "${model}" (provider "${provider}"): ${reason}`);

  const url = baseUrl !== undefined && URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    const fault = baseUrl === undefined ? "it has no base URL" : "its base URL is not an http or https URL";
    throw notConfigured(`${fault}. Set ${settings.baseUrl} to one such as http://localhost:11434/v1.`);
  }
  const key = apiKey?.trim() || undefined;
  if (key !== undefined && NOT_IN_A_HEADER.test(key)) {
    throw notConfigured(
      `its key holds a character that cannot be sent to ${url.host} in a header. Set ${settings.apiKey} again.`,
    );
  }
  const added = Object.entries(options.headers).map(([name, value]) => [name.toLowerCase(), value] as const);
  for (const [name, value] of added) {
    if (typeof value === "string" && HEADER_NAME.test(name) && !NOT_IN_A_HEADER.test(value)) continue;
    const which = HEADER_NAME.test(name) ? `the header "${name}"` : "the name of a header";
    throw notConfigured(`${which} cannot be sent. Give \`headers\` printable ASCII text only.`);
  }
  const credentials = added.filter(([name]) => CREDENTIAL_HEADER.test(name)).map(([, value]) => value);

  const login = [url.username, url.password].map(decoded);
  const basic = login.join("") === "" ? undefined : Buffer.from(login.join(":")).toString("base64");
  const own = protocol.headers(key);
  if (basic !== undefined && "authorization" in own) {
    throw notConfigured(
      `${settings.baseUrl} holds a login for ${url.host}, and ${settings.apiKey} is set too. Remove one of them.`,
    );
  }
  const isOwnService =
    options.defaultBaseUrl !== undefined && new URL(options.defaultBaseUrl).host === url.host;
  if (isOwnService && key === undefined && credentials.length === 0) {
    throw notConfigured(`${url.host} needs a key. Set ${settings.apiKey}.`);
  }

  const likelySecrets = [
    url.search.slice(1),
    ...url.searchParams.values(),
    // A gateway's key may go by any name.
    ...added.map(([, value]) => value).filter((value) => /^\S{16,}$/.test(value)),
    ...credentials.map((value) => value.replace(/^(Bearer|Basic) /i, "")),
  ].filter((text) => text.length >= SHORTEST_LIKELY_SECRET);
  return {
    provider,
    settings,
    origin: url.origin,
    path: `${protocol.path(url.pathname.replace(/\/+$/, ""))}${url.search}`,
    host: url.host,
    protocol: protocol.name,
    local: LOOPBACK.test(url.hostname),
    isOwnService,
    headers: {
      "content-type": "application/json",
      accept: "text/event-stream, application/json",
      "user-agent": "agboss",
      ...own,
      ...(basic !== undefined && { authorization: `Basic ${basic}` }),
      ...Object.fromEntries(added),
    },
    secrets: [key ?? "", basic ?? "", ...login, ...likelySecrets].filter((secret) => secret !== ""),
  };
}

function decoded(component: string): string {
  try {
    return decodeURIComponent(component);
  } catch {
    return component;
  }
}
