import type { Expect } from "../model/expect.js";
import type { OptionRules, Options } from "../model/options.js";
import type { Value } from "../model/value.js";
import type { ClassReader } from "./class-reader.js";

type Check = (value: Value, what: string, expect: Expect) => void;

const atLeast =
  (min: number): Check =>
  (value, what, expect) =>
    expect.integer(value, what, min);

const duration: Check = (value, what, expect) => {
  if (value.kind !== "call" || value.args[0]?.kind !== "unknown") expect.duration(value, what);
};

const RETRY_DELAYS = new Map([
  ["none", []],
  ["fixed", ["delay"]],
  ["exponential", ["initialDelay", "maxDelay"]],
]);

const retry: Check = (value, what, expect) => {
  const delays = value.kind === "call" && value.receiver ? RETRY_DELAYS.get(value.name) : undefined;
  if (!delays) expect.wrong(value, what, "a policy such as RetryPolicy.fixed(…)");
  if (value.kind !== "call" || !delays) return;
  const [settings] = value.args;
  if (!settings || settings.kind === "unknown") return;
  const known = ["maxAttempts", ...delays, ...(value.name === "exponential" ? ["jitter"] : []), "retryOn"];
  const policy = expect.options(settings, value.span, { subject: `RetryPolicy.${value.name}`, known });
  for (const key of ["maxAttempts", ...delays]) policy.require(key);
  if (policy.get("maxAttempts")?.kind !== "unknown") policy.integer("maxAttempts", 1);
  const listed = policy.get("retryOn");
  const [wrongKind, expected] =
    what === "`retry`"
      ? ["literal", "an error class"]
      : ["class", "a ModelFailure, such as ModelFailure.Timeout"];
  for (const item of listed?.kind === "array" ? listed.items : []) {
    if (item.kind === wrongKind) expect.wrong(item, "An entry of `retryOn`", expected);
  }
};

const CHECKS: Readonly<Record<string, Check>> = {
  model(value, what, expect) {
    if (expect.text(value, what)?.trim() === "") expect.wrong(value, what, "a model's id");
  },
  temperature(value, what, expect) {
    const temperature = expect.number(value, what);
    if (temperature !== undefined && (temperature < 0 || temperature > 2)) {
      expect.wrong(value, what, "from 0 to 2");
    }
  },
  maxTokens(value, what, expect) {
    if (value.kind !== "literal" || value.value !== "modelMax") expect.integer(value, what, 1);
  },
  timeout: duration,
  shutdownTimeout: duration,
  expiresAfter: duration,
  window: duration,
  openFor: duration,
  failureThreshold: atLeast(1),
  retry,
  retryPolicy: retry,
  cache(value, what, expect) {
    const fits = value.kind === "literal" ? typeof value.value === "boolean" : value.kind === "call";
    if (!fits) expect.wrong(value, what, "true, false or a PromptCaching");
  },
  baseUrl(value, what, expect) {
    const url = expect.text(value, what);
    // It is not quoted: it may hold a login.
    if (url !== undefined && !(URL.canParse(url) && /^https?:/i.test(url))) {
      expect.report("option.invalid", value.span, `${what} must be an http or https URL.`);
    }
  },
  price(value, what, expect) {
    const required = ["inputPerMillion", "outputPerMillion"];
    const known = [...required, "cachedInputPerMillion", "cacheWritePerMillion"];
    const price = expect.options(value, value.span, { subject: what, known });
    for (const key of known) {
      const amount = required.includes(key) ? price.require(key) : price.get(key);
      if (amount && amount.kind !== "unknown" && (price.number(key) ?? 0) < 0) {
        expect.wrong(amount, `\`${key}\``, "0 or more");
      }
    }
  },
  maxToolCalls: atLeast(0),
  maxSteps: atLeast(1),
  steps: atLeast(1),
  limit: atLeast(0),
};

/** Settings may be any expression, and the runtime checks them. Those that are static need not wait for it. */
export function checkSettings(options: Options, expect: Expect): void {
  for (const [key, check] of Object.entries(CHECKS)) {
    const value = options.get(key);
    if (value && value.kind !== "unknown") check(value, `\`${key}\``, expect);
  }
}

/** An object of settings may be computed too, so it is checked only where it is static. */
export function settingsIn(
  expect: Expect,
  value: Value | undefined,
  rules: OptionRules,
): Options | undefined {
  if (!value || value.kind === "unknown") return undefined;
  const options = expect.options(value, value.span, rules);
  checkSettings(options, expect);
  return options;
}

/** Keeps a static `model`, to be held against the application's providers. */
export function noteModel({ context, id }: ClassReader, options: Options | undefined): void {
  const model = options?.get("model");
  if (model?.kind === "literal" && typeof model.value === "string" && model.value.trim() !== "") {
    context.staticModels.set(id, { model: model.value, span: model.span });
  }
}
