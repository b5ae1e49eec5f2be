import { createRequire } from "node:module";
import type * as AjvModule from "ajv/dist/2020.js";
import type { FormatsPlugin } from "ajv-formats";
import { isRecord, wireCopy } from "../support/json.js";
import { childPath, MAX_PROBLEMS, type Problem, summaryOf } from "../wire/checks.js";
import { AgentError, ErrorCodes } from "../wire/errors.js";
import type { AgentConfig, JsonSchema } from "../wire/types.js";
import { CONVENTIONS, CONVENTIONS_ID } from "./conventions.js";

/** Gives the supplied values over the defaults, or throws `InvalidConfiguration`. */
export type Configurer = (supplied: unknown) => AgentConfig;

export function configurerOf(schema: JsonSchema | undefined): Configurer {
  const fillAndCheck = schema ? compile(schema) : refuseEveryKey;
  return (supplied) => {
    const config = wireCopy(supplied, "The configuration", ErrorCodes.InvalidConfiguration);
    const problems = isRecord(config) ? fillAndCheck(config) : [{ path: "", message: "must be an object" }];
    if (problems.length === 0) return config as AgentConfig;
    const errors = problems.slice(0, MAX_PROBLEMS);
    const message = summaryOf("The configuration is invalid", errors);
    throw new AgentError(ErrorCodes.InvalidConfiguration, message, { errors });
  };
}

function refuseEveryKey(config: AgentConfig): Problem[] {
  const message = "is not a known setting, as the agent takes none";
  return Object.keys(config).map((key) => ({ path: childPath("", key), message }));
}

function compile(schema: JsonSchema): (config: AgentConfig) => Problem[] {
  // Ajv is slow to load, and clients never need it. `configure` is synchronous, which rules out `import()`.
  const require = createRequire(import.meta.url);
  const { Ajv2020 } = require("ajv/dist/2020.js") as typeof AjvModule;
  const addFormats = require("ajv-formats") as FormatsPlugin;

  const ajv = new Ajv2020({ allErrors: true, useDefaults: true, strict: false, logger: false });
  addFormats(ajv);
  for (const id of [CONVENTIONS_ID, "config.json"]) ajv.addSchema({ $defs: CONVENTIONS }, id);
  // The contract fixes the dialect, and a validator that returned a promise would pass everything.
  const { $schema, $async, ...keywords } = schema;
  try {
    const validate = ajv.compile(keywords);
    return (config) => (validate(config) ? [] : (validate.errors ?? []).map(problemOf));
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new TypeError(`The configSchema is not a usable JSON Schema (draft 2020-12): ${reason}.`, {
      cause,
    });
  }
}

/** No value is quoted, because it may be a secret that was sent inline by mistake. */
function problemOf({ instancePath, params, message = "is invalid" }: AjvModule.ErrorObject): Problem {
  const { additionalProperty, missingProperty, allowedValues } = params as Record<string, unknown>;
  if (typeof additionalProperty === "string") {
    return { path: childPath(instancePath, additionalProperty), message: "is not a known setting" };
  }
  if (typeof missingProperty === "string") {
    return { path: childPath(instancePath, missingProperty), message: "is required" };
  }
  if (!Array.isArray(allowedValues)) return { path: instancePath, message };
  return {
    path: instancePath,
    message: `must be ${allowedValues.map((value) => JSON.stringify(value)).join(" or ")}`,
  };
}
