import type { Json, Part, ProfileReasoning, ProfileSettings } from "@agboss/core";
import type { Expect } from "../../model/expect.js";
import type { Options } from "../../model/options.js";
import type { Span } from "../../model/span.js";
import { type Property, toJson, type Value } from "../../model/value.js";
import { checkSettings } from "../settings.js";

const TUNING = ["temperature", "maxTokens", "reasoning"];

/** The model settings that YAML can hold. */
const OVERRIDABLE = ["model", "price", ...TUNING];

/** The sections that give settings by a component's name, each with its components' kind and the keys they take. */
export const SECTIONS: Readonly<
  Record<string, { readonly kind: Part["kind"]; readonly keys: readonly string[] }>
> = {
  agents: { kind: "agent", keys: OVERRIDABLE },
  compactions: { kind: "compaction", keys: [...OVERRIDABLE, "summaryMaxTokens"] },
};

export const DEFAULTS: Readonly<Record<string, readonly string[]>> = {
  models: TUNING,
  router: OVERRIDABLE,
  guardrail: OVERRIDABLE,
  tools: ["maxToolCalls"],
  history: ["limit"],
};

/** What the build has proved a flow against. */
const FIXED = /^(flow|routers?|routes|limits|tools|input|output|max(Steps|Visits|ModelCalls))$/;
const EFFORTS = ["minimal", "low", "medium", "high", "xhigh"];

/** A mapping's keys. One that YAML leaves empty, as when all its lines are comments, has none. */
export function overridesIn(
  value: Value,
  subject: string,
  known: readonly string[],
  expect: Expect,
  at: Span = value.span,
): Options {
  const properties = new Map(value.kind === "object" ? value.properties : []);
  for (const [name, { key }] of properties) {
    if (known.includes(name) || !FIXED.test(name)) continue;
    expect.report("profile.not-overridable", key, `A profile cannot change \`${name}\`.`);
    properties.delete(name);
  }
  const isMapping = value.kind === "object" || (value.kind === "literal" && value.value === null);
  return expect.options(isMapping ? { kind: "object", properties, span: value.span } : value, at, {
    subject,
    known,
  });
}

/** One key of some options. What is computed stays unknown all the way down. */
export function valueAt(value: Value | undefined, key: string): Value | undefined {
  if (value?.kind === "object") return value.properties.get(key)?.value;
  return value?.kind === "unknown" ? value : undefined;
}

/** `base` holds the settings that these are merged into. */
export function settingsIn(
  value: Value,
  path: string,
  known: readonly string[],
  base: Value | undefined,
  expect: Expect,
): ProfileSettings {
  const options = overridesIn(value, `\`${path}\``, known, expect);
  const given = known.flatMap((key) => {
    const setting = options.get(key);
    return setting ? [[key, setting] as const] : [];
  });
  options.integer("summaryMaxTokens", 1);
  const kept = options.get("model") ? undefined : valueAt(base, "price");
  const merged = given.map(([key, setting]): [string, Property] => [
    key,
    { key: options.keySpan(key), value: key === "price" ? mergedPrice(setting, kept) : setting },
  ]);
  const whole: Value = { kind: "object", properties: new Map(merged), span: value.span };
  checkSettings(expect.options(whole, value.span, { subject: path, known }), expect);
  return Object.fromEntries(
    given.map(([key, setting]): [string, Json] => [
      key,
      key === "reasoning" ? reasoningOf(setting, expect) : (toJson(setting) ?? null),
    ]),
  );
}

/** A price may leave out the amounts that the one beneath it has. */
function mergedPrice(price: Value, kept: Value | undefined): Value {
  if (price.kind !== "object") return price;
  const inherited = ["inputPerMillion", "outputPerMillion"].flatMap((key): [string, Property][] => {
    const value = valueAt(kept, key);
    return value ? [[key, { key: value.span, value }]] : [];
  });
  return { ...price, properties: new Map([...inherited, ...price.properties]) };
}

function reasoningOf(value: Value, expect: Expect): ProfileReasoning {
  if (value.kind !== "object") {
    if (value.kind === "literal" && typeof value.value === "boolean") return value.value ? {} : "off";
    const word = expect.oneOf(value, "`reasoning`", ["modelDecides", "off", "on", ...EFFORTS]) ?? "on";
    if (word === "modelDecides" || word === "off") return word;
    return word === "on" ? {} : { effort: word };
  }
  const options = expect.options(value, value.span, { subject: "`reasoning`", known: ["effort", "budget"] });
  const effort = options.oneOf("effort", EFFORTS);
  if (effort) {
    options.forbid("budget", "beside `effort`");
    return { effort };
  }
  const budget = options.get("budget");
  const tokens =
    budget &&
    expect.options(budget, budget.span, { subject: "`budget`", known: ["tokens"] }).require("tokens");
  return tokens ? { budget: { tokens: expect.integer(tokens, "`tokens`", 1) ?? 1 } } : {};
}
