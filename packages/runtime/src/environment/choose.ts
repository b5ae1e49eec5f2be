import { isPlainObject } from "@agboss/core";
import { AgbossError } from "../errors/agboss-error.js";
import { attachmentOf } from "../link/attachment.js";
import type { Linked } from "../link/link.js";
import { Variable } from "./readers.js";

type Variables = Readonly<Record<string, string | undefined>>;

const DEFAULT_NAME = "dev";

export interface EnvironmentChoice {
  readonly env?: string | undefined;
  /** Takes the place of `dev` as the default, if the application has it. */
  readonly preferredEnv?: string;
  readonly processEnv?: Variables | undefined;
}

export interface ChosenEnvironment {
  readonly name: string;
  readonly values: Readonly<Record<string, unknown>>;
}

export const NO_ENVIRONMENT: ChosenEnvironment = { name: DEFAULT_NAME, values: Object.freeze({}) };

/** Reads the variables of one environment, and of no other. A root without environment files takes any name. */
export function chooseEnvironment(
  { type, part }: Linked,
  { env, preferredEnv = DEFAULT_NAME, processEnv = process.env }: EnvironmentChoice,
): ChosenEnvironment {
  const declared = new Map(attachmentOf(type)?.environments?.());
  const name = env ?? (declared.has(preferredEnv) ? preferredEnv : DEFAULT_NAME);
  if (declared.size === 0) return { ...NO_ENVIRONMENT, name };
  const fields = declared.get(name);
  if (!fields) {
    throw new AgbossError(
      "environment.unknown",
      `${part.className} has no environment ${JSON.stringify(name)}. It has ${[...declared.keys()].join(", ")}.`,
    );
  }
  return { name, values: resolved(name, fields, processEnv) };
}

/** No message holds a value: a secret may have been put in the wrong variable. */
function resolved(environment: string, fields: object, variables: Variables): ChosenEnvironment["values"] {
  const missing = new Set<string>();
  const invalid = new Set<string>();
  const read = ({ name, format, ifUnset }: Variable): unknown => {
    const text = variables[name];
    if (typeof text !== "string" || text.trim() === "") {
      if (!ifUnset) missing.add(name);
      return ifUnset?.value;
    }
    const value = format.parse(text);
    if (value === undefined) invalid.add(`${name} must be ${format.expected}.`);
    return value;
  };
  const copyOf = (value: unknown): unknown => {
    if (value instanceof Variable) return read(value);
    if (Array.isArray(value)) return Object.freeze(value.map(copyOf));
    return isPlainObject(value) ? fieldsOf(value) : value;
  };
  const fieldsOf = (object: object): ChosenEnvironment["values"] =>
    Object.freeze(Object.fromEntries(Object.entries(object).map(([key, value]) => [key, copyOf(value)])));

  const values = fieldsOf(fields);
  if (missing.size + invalid.size === 0) return values;
  const unset = `${[...missing].join(", ")} ${missing.size === 1 ? "is" : "are"} not set.`;
  throw new AgbossError(
    missing.size > 0 ? "environment.missing-variables" : "environment.invalid-value",
    [`In the environment "${environment}":`, ...(missing.size > 0 ? [unset] : []), ...invalid].join(" "),
  );
}
