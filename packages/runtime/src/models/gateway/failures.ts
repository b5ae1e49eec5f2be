import { messageOf } from "../../errors/agboss-error.js";
import type { Duration } from "../../units/units.js";
import { nodeUtil } from "../../node-util.js";
import { ModelCallError, type ModelCallErrorOptions, ModelFailure } from "../model-errors.js";
import type { ModelConnection } from "../provider.js";
import { spellingsOf, withoutSecrets } from "../secrets.js";
import { usageOf } from "./replies.js";

const LONGEST_QUOTE = 1000;
/** Anything shorter is a placeholder, and hiding it wherever it stands would garble the message. */
const SHORTEST_SECRET = 4;

export function calleeOf(provider: string, model: string): string {
  return `"${model}" (provider "${provider}")`;
}

/** Whatever a provider threw, as an error that names it and the model, and that holds no secret. */
export function failureOf(thrown: unknown, connection: ModelConnection, model: string): ModelCallError {
  const { provider } = connection;
  const words = messageOf(thrown);
  const safe = scrubbed(words, connection);
  const quote = safe.length > LONGEST_QUOTE ? `${safe.slice(0, LONGEST_QUOTE)}…` : safe;
  const named = `The call to ${calleeOf(provider, model)} failed: ${quote}`;
  const cause = holdsSecret(thrown, connection) ? undefined : thrown;
  if (!(thrown instanceof ModelCallError)) {
    return new ModelCallError("model.provider-failed", named, { cause, usage: {} });
  }
  const isNamed = words.includes(`"${provider}"`) && words.includes(`"${model}"`);
  const isOwnClass = thrown.constructor !== ModelCallError;
  return reworded(thrown, isNamed ? quote : named, {
    cause: cause === undefined || isOwnClass ? cause : thrown.cause,
    usage: thrown.usage && (usageOf(thrown.usage) ?? {}),
  });
}

export function silenceError(
  { provider }: ModelConnection,
  model: string,
  timeout: Duration,
): ModelCallError {
  return new ModelCallError(
    "model.timeout",
    `The call to ${calleeOf(provider, model)} failed: nothing came for ${timeout.milliseconds / 1000} s. Try again later, or raise the provider's \`timeout\`.`,
    { failure: ModelFailure.Timeout, usage: {} },
  );
}

/** The last attempt's error, standing for them all. */
export function afterAttempts(last: ModelCallError, all: readonly ModelCallError[]): ModelCallError {
  if (all.length === 1) return last;
  const tally = `after ${all.length} attempts`;
  const message = last.message.includes(" failed: ")
    ? last.message.replace(" failed: ", ` failed ${tally}: `)
    : `${last.message} (${tally})`;
  return reworded(last, message, {
    usage: all.findLast(({ usage }) => usage)?.usage,
    contacted: all.some(({ contacted }) => contacted),
  });
}

export function scrubbed(text: string, connection: ModelConnection): string {
  return withoutSecrets(text, secretsOf(connection));
}

function reworded(error: ModelCallError, message: string, changes: ModelCallErrorOptions): ModelCallError {
  const { code, failure, retryAfter, cause, status, usage, contacted } = error;
  const options = { failure, retryAfter, cause, status, usage, contacted, ...changes };
  return new ModelCallError(code as `model.${string}`, message, options);
}

/** An HTTP library's error often carries the whole request, headers and all. */
function holdsSecret(thrown: unknown, connection: ModelConnection): boolean {
  const secrets = spellingsOf(secretsOf(connection));
  if (secrets.length === 0) return false;
  try {
    const whole = nodeUtil().inspect(thrown, {
      depth: 10,
      showHidden: true,
      maxStringLength: null,
      maxArrayLength: null,
    });
    return secrets.some((secret) => whole.includes(secret));
  } catch {
    return true;
  }
}

function secretsOf({ apiKey = "", baseUrl = "" }: ModelConnection): string[] {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  return [apiKey, url?.password ?? "", url?.search.slice(1) ?? ""].filter(
    (secret) => secret.length >= SHORTEST_SECRET,
  );
}
