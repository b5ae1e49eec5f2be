export const DESCRIPTOR_PATH = "/.well-known/agentcompose.json";
export const DEFAULT_API_KEY_HEADER = "X-API-Key";

/** The URL, or a `TypeError` that does not quote it, as it may hold a password. */
export function httpUrl(subject: string, text: string | URL): URL {
  const url = URL.canParse(String(text)) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.username === "" && url.password === "") return url;
  throw new TypeError(`${subject} must be an http:// or https:// URL without a user name or password.`);
}
