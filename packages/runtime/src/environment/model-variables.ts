import type { Environment as Variables } from "../settings/providers.js";
import type { ChosenEnvironment } from "./choose.js";
import { Secret } from "./secret.js";

/** The fields that stand for the variables of the built-in providers. */
const STANDS_FOR = new Map([
  ["openRouterApiKey", "OPENROUTER_API_KEY"],
  ["openRouterBaseUrl", "OPENROUTER_BASE_URL"],
]);

/** What a provider's `apiKey` and `baseUrlField` can name: a field that holds text, or else a process variable. */
export function modelVariables({ values }: ChosenEnvironment, processEnv: Variables): Variables {
  const fields = Object.entries(values).flatMap(([name, value]) => {
    const text = value instanceof Secret ? value.reveal() : value;
    if (typeof text !== "string") return [];
    return [name, STANDS_FOR.get(name) ?? name].map((one) => [one, text] as const);
  });
  // Left as it is, `process.env` ignores the case of names on Windows.
  return fields.length === 0 ? processEnv : { ...processEnv, ...Object.fromEntries(fields) };
}
