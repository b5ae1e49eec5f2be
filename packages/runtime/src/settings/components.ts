import { asksModel, DEFAULTS_KEYS } from "@agboss/core";
import { type ModelPrice, TokenLimit } from "../authoring/model-options.js";
import type { WorkflowDefaults } from "../authoring/modules.js";
import type { RetryPolicy } from "../authoring/retry-policy.js";
import { checkOptionKeys } from "../errors/option-keys.js";
import type { Linked, LinkedOf } from "../link/link.js";
import { PromptCaching } from "../models/prompt-caching.js";
import type { Reasoning } from "../models/reasoning.js";
import { type Duration, kilobytes, seconds } from "../units/units.js";
import {
  CACHE,
  checked,
  DURATION,
  fieldOf,
  invalid,
  MODEL,
  PRICE,
  REASONING,
  RETRY,
  type Rule,
  SIZE,
  TEMPERATURE,
  TOKENS,
  VARIABLE,
  whole,
} from "./rules.js";

export interface ModelSettings {
  readonly model: string;
  readonly temperature: number | undefined;
  readonly maxTokens: number | undefined;
  /** Whether `maxTokens` was given, and is not the default. */
  readonly hasChosenMaxTokens: boolean;
  readonly reasoning: Reasoning | undefined;
  readonly promptCaching: PromptCaching | undefined;
  readonly price: ModelPrice | undefined;
  readonly maxToolCalls: number;
  readonly variables: ReadonlyMap<string, string>;
}

export interface ToolSettings {
  readonly timeout: Duration;
  readonly maxResultBytes: number;
}

/** What an action has set of `timeout` and `retry`. */
export interface ActionPolicy {
  readonly timeout: Duration | undefined;
  readonly retry: RetryPolicy | undefined;
}

/** The compiler checks these keys where `defaults` is static; it may also be computed. */
export function defaultsOf({ options, part }: LinkedOf<"workflow">): WorkflowDefaults {
  const defaults = (options.defaults ?? {}) as WorkflowDefaults;
  checkOptionKeys(`the defaults of ${part.className}`, defaults, Object.keys(DEFAULTS_KEYS));
  for (const [key, keys] of Object.entries(DEFAULTS_KEYS)) {
    checkOptionKeys(
      `\`defaults.${key}\` of ${part.className}`,
      defaults[key as keyof typeof DEFAULTS_KEYS] ?? {},
      keys,
    );
  }
  return defaults;
}

export function callsModel({ part }: Linked, workflow: LinkedOf<"workflow">): boolean {
  if (part.kind !== "router") {
    return (
      part.kind === "agent" ||
      part.kind === "guardrail" ||
      ("decidedBy" in part && part.decidedBy === "model")
    );
  }
  return workflow.part.graph.nodes.some(
    (node) => node.kind === "router" && node.component === part.id && asksModel(part, !!node.picksBranches),
  );
}

export function modelSettings(
  component: Linked,
  workflow: Linked,
  defaults: WorkflowDefaults,
): ModelSettings {
  const { part, options } = component;
  const choice =
    part.kind === "guardrail"
      ? defaults.guardrail
      : part.kind === "agent" || part.kind === "judge"
        ? undefined
        : defaults.router;
  // A role, and so its interpreter, belongs to no one workflow.
  const inherited = [choice, defaults.models];
  const layers = [options, ...(part.kind === "replyInterpreter" ? [] : inherited)];
  const setting = <Value>(key: string, rule: Rule<Value>): Value | undefined =>
    checked(
      component,
      key,
      layers.map((layer) => fieldOf(layer, key)).find((value) => value !== undefined),
      rule,
    );
  const model = setting("model", MODEL);
  if (model === undefined) throw invalid(component, "model", MODEL[0]);

  const maxTokens = setting("maxTokens", TOKENS) ?? 8192;
  const variables = Object.entries(options.promptVariables ?? {}).map(([name, value]): [string, string] => [
    name.normalize("NFC"),
    String(checked(component, `promptVariables.${name}`, value ?? null, VARIABLE)),
  ]);
  const cache = setting("cache", CACHE);
  return {
    model,
    temperature: setting("temperature", TEMPERATURE),
    maxTokens: maxTokens === TokenLimit.MODEL_MAX ? undefined : maxTokens,
    hasChosenMaxTokens: setting("maxTokens", TOKENS) !== undefined,
    reasoning: setting("reasoning", REASONING),
    promptCaching:
      cache === true ? PromptCaching.whereSupported() : cache === false ? PromptCaching.off() : cache,
    // The default price is the default model's.
    price: checked(
      component,
      "price",
      options.price ?? (options.model === undefined ? choice?.price : undefined),
      PRICE,
    ),
    maxToolCalls:
      checked(component, "maxToolCalls", options.maxToolCalls ?? defaults.tools?.maxToolCalls, whole(0)) ??
      20,
    variables: new Map(variables),
  };
}

export function toolSettings(tool: Linked, defaults: WorkflowDefaults): ToolSettings {
  const size = checked(
    tool,
    "maxResultSize",
    tool.options.maxResultSize ?? defaults.tools?.maxResultSize,
    SIZE,
  );
  return {
    timeout: checked(tool, "timeout", tool.options.timeout, DURATION) ?? seconds(30),
    maxResultBytes: (size ?? kilobytes(128)).bytes,
  };
}

export function actionPolicy(action: Linked): ActionPolicy | undefined {
  const timeout = checked(action, "timeout", action.options.timeout, DURATION);
  const retry = checked(action, "retry", action.options.retry, RETRY);
  return timeout || retry ? { timeout, retry } : undefined;
}
