import type { Awaitable, Caller } from "../service.js";
import { isRecord } from "../support/json.js";
import { AgentError, ErrorCodes } from "../wire/errors.js";
import type { AgentConfig, JsonSchema, SecretRef } from "../wire/types.js";

/** Secrets by name, or a function that looks one up for a caller. */
export type SecretSource =
  | Readonly<Record<string, string | undefined>>
  | ((name: string, caller: Caller) => Awaitable<string | undefined>);

function isSecretRef(value: unknown): value is SecretRef {
  return isRecord(value) && typeof value.secretRef === "string" && Object.keys(value).length === 1;
}

/** The names that a value refers to, at any depth. */
function namesIn(value: unknown, skippedKey?: string): Set<string> {
  const names = new Set<string>();
  JSON.stringify(value, (key, each: unknown) => {
    if (key === skippedKey) return undefined;
    if (isSecretRef(each)) names.add(each.secretRef);
    return each;
  });
  return names;
}

/** The variables of the environment that the schema itself refers to, and none that a caller merely names. */
export function secretsNamedBy(schema: JsonSchema | undefined): SecretSource {
  const names = namesIn(schema, "examples");
  return (name) => (names.has(name) ? process.env[name] : undefined);
}

/** The secrets of one task. It remembers their values, to keep them out of the task's error. */
export class TaskSecrets {
  readonly #values = new Map<string, string>();

  /** A copy of the configuration with each reference replaced by its value. */
  async resolve(config: AgentConfig, source: SecretSource, caller: Caller): Promise<AgentConfig> {
    for (const name of namesIn(Object.values(config))) {
      const value = typeof source === "function" ? await source(name, caller) : source[name];
      if (typeof value !== "string") {
        const message = `The secret ${JSON.stringify(name)} is not set. Set that variable for the agent; over HTTP, also give it to the server's \`secrets\`.`;
        throw new AgentError(ErrorCodes.InvalidConfiguration, message, { secretRef: name });
      }
      this.#values.set(name, value);
    }
    const revive = (key: string, value: unknown): unknown =>
      key !== "" && isSecretRef(value) ? this.#values.get(value.secretRef) : value;
    return JSON.parse(JSON.stringify(config), revive) as AgentConfig;
  }

  redact(text: string): string {
    // The longest goes first, so that a secret which contains another is not left in part.
    const values = [...this.#values.values()].filter(Boolean).sort((a, b) => b.length - a.length);
    return values.reduce((rest, value) => rest.replaceAll(value, "[secret]"), text);
  }
}
