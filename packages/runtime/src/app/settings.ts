import { asksModel, type ComponentId, known } from "@agboss/core";
import { type ModelPrice, TokenLimit } from "../authoring/model-options.js";
import { type WorkflowDefaults, type WorkflowDefinition, WorkflowSettings } from "../authoring/modules.js";
import type { CostLimit } from "../effects/budget.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import { checkOptionKeys } from "../errors/app-errors.js";
import type { Linked, LinkedOf, Links } from "../link/link.js";
import { componentsOf } from "../link/members.js";
import { Reasoning } from "../models/reasoning.js";
import { type ByteSize, type Duration, kilobytes, seconds, type Usd } from "../units/units.js";

export interface ModelSettings {
  readonly model: string;
  readonly temperature: number | undefined;
  readonly maxTokens: number | undefined;
  readonly reasoning: Reasoning | undefined;
  readonly price: ModelPrice | undefined;
  readonly maxToolCalls: number;
  readonly rememberedTurns: number;
  readonly variables: ReadonlyMap<string, string>;
}

export interface ToolSettings {
  readonly timeout: Duration;
  readonly maxResultBytes: number;
}

type Rule<Value> = readonly [expected: string, fits: (value: unknown) => value is Value];

const isAmount = (value: unknown): value is number =>
  typeof value === "number" && Number.isFinite(value) && value >= 0;
const fieldOf = (value: unknown, key: string): unknown => (value as Record<string, unknown> | null)?.[key];
const whole = (min: number): Rule<number> => [
  `a whole number, ${min} or more`,
  (value): value is number => Number.isSafeInteger(value) && (value as number) >= min,
];

const MODEL: Rule<string> = [
  "a model's id",
  (value): value is string => typeof value === "string" && value.trim() !== "",
];
const TEMPERATURE: Rule<number> = ["from 0 to 2", (value): value is number => isAmount(value) && value <= 2];
const TOKENS: Rule<number | TokenLimit> = [
  "a whole number or TokenLimit.MODEL_MAX",
  (value): value is number => value === TokenLimit.MODEL_MAX || whole(1)[1](value),
];
const REASONING: Rule<Reasoning> = [
  "a Reasoning, such as Reasoning.off()",
  (value) => value instanceof Reasoning,
];
const PRICE: Rule<ModelPrice> = [
  "{ inputPerMillion, outputPerMillion }",
  (value): value is ModelPrice =>
    [
      fieldOf(value, "inputPerMillion"),
      fieldOf(value, "outputPerMillion"),
      fieldOf(value, "cachedInputPerMillion") ?? 0,
    ].every(isAmount),
];
const DURATION: Rule<Duration> = [
  "a duration above 0, such as seconds(30)",
  (value): value is Duration => Number(fieldOf(value, "milliseconds")) > 0,
];
const SIZE: Rule<ByteSize> = [
  "a size above 0, such as kilobytes(64)",
  (value): value is ByteSize => Number(fieldOf(value, "bytes")) > 0,
];
const MONEY: Rule<Usd> = [
  "an amount such as usd(0.05)",
  (value): value is Usd => isAmount(fieldOf(value, "usd")),
];
const VARIABLE: Rule<string | number | boolean> = [
  "a string, a number or a boolean",
  (value): value is string => ["string", "number", "boolean"].includes(typeof value),
];

/** The value is left out of the message: a setting may be read from the environment, beside secrets. */
function invalid({ part }: Linked, key: string, expected: string): AgbossError {
  return new AgbossError("setting.invalid", `\`${key}\` of ${part.className} must be ${expected}.`);
}

function checked<Value>(
  owner: Linked,
  key: string,
  value: unknown,
  [expected, fits]: Rule<Value>,
): Value | undefined {
  if (value === undefined || fits(value)) return value;
  throw invalid(owner, key, expected);
}

/** The settings of every workflow's components, evaluated and checked once, when the app starts. */
export class Settings {
  /** By workflow name, as the journal records them. */
  readonly maxSteps = Object.create(null) as Record<string, number>;
  readonly costLimits = new Map<ComponentId, CostLimit>();
  /** The most turns of a thread that any node reads. */
  rememberedTurns = 0;
  private readonly models = new Map<ComponentId, Map<ComponentId, ModelSettings>>();
  private readonly tools = new Map<ComponentId, Map<ComponentId, ToolSettings>>();

  constructor(
    workflows: readonly LinkedOf<"workflow">[],
    links: Links,
    instanceOf: (workflow: Linked) => object,
  ) {
    for (const workflow of workflows) {
      const defaults = defaultsOf(workflow);
      const models = new Map<ComponentId, ModelSettings>();
      const tools = new Map<ComponentId, ToolSettings>();
      for (const component of componentsOf(workflow, links)) {
        if (component.part.kind === "tool") tools.set(component.part.id, toolSettings(component, defaults));
        if (!callsModel(component, workflow)) continue;
        const settings = modelSettings(component, workflow, defaults);
        models.set(component.part.id, settings);
        this.rememberedTurns = Math.max(this.rememberedTurns, settings.rememberedTurns);
      }
      this.models.set(workflow.part.id, models);
      this.tools.set(workflow.part.id, tools);
      this.readLimits(workflow, instanceOf(workflow));
    }
  }

  ofModel(workflow: ComponentId, component: ComponentId): ModelSettings {
    return known(this.models.get(workflow)?.get(component), "a model's settings");
  }

  ofTool(workflow: ComponentId, tool: ComponentId): ToolSettings {
    return known(this.tools.get(workflow)?.get(tool), "a tool's settings");
  }

  private readLimits(workflow: LinkedOf<"workflow">, instance: Partial<WorkflowDefinition>): void {
    const { id, name, className } = workflow.part;
    let settings: unknown;
    try {
      settings = instance.settings ? instance.settings() : WorkflowSettings.builder().build();
    } catch (cause) {
      throw new AgbossError("setting.invalid", `${className}.settings failed: ${messageOf(cause)}`, {
        cause,
      });
    }
    if (!(settings instanceof WorkflowSettings))
      throw invalid(workflow, "settings()", "the result of WorkflowSettings.builder().build()");
    const { perRun = {} } = settings.limits;
    checkOptionKeys(`the limits of ${className}`, settings.limits, ["perRun"], ["perDay"]);
    checkOptionKeys(`the \`perRun\` limits of ${className}`, perRun, ["steps", "cost"], []);

    const limits = [
      checked(workflow, "maxSteps", workflow.options.maxSteps, whole(1)),
      checked(workflow, "steps", perRun.steps, whole(1)),
    ];
    const maxSteps = Math.min(...limits.map((limit) => limit ?? Infinity));
    if (maxSteps !== Infinity) this.maxSteps[name] = maxSteps;
    const cost = checked(workflow, "cost", perRun.cost, MONEY);
    if (cost) this.costLimits.set(id, { workflow: name, usd: cost.usd });
  }
}

/** The compiler checks these keys where `defaults` is static; it may also be computed. */
function defaultsOf({ options, part }: LinkedOf<"workflow">): WorkflowDefaults {
  const defaults = (options.defaults ?? {}) as WorkflowDefaults;
  const settings = ["temperature", "maxTokens", "reasoning"];
  const sections = {
    models: settings,
    router: ["kind", "model", "price", ...settings],
    tools: ["maxToolCalls", "maxResultSize"],
    history: ["limit"],
  };
  checkOptionKeys(`the defaults of ${part.className}`, defaults, Object.keys(sections), ["guardrail"]);
  for (const [key, keys] of Object.entries(sections)) {
    checkOptionKeys(
      `\`defaults.${key}\` of ${part.className}`,
      defaults[key as keyof typeof sections] ?? {},
      keys,
      ["cache"],
    );
  }
  return defaults;
}

function callsModel({ part }: Linked, workflow: LinkedOf<"workflow">): boolean {
  if (part.kind !== "router")
    return part.kind === "agent" || (part.kind === "arbiter" && part.decidedBy === "model");
  return workflow.part.graph.nodes.some(
    (node) => node.kind === "router" && node.component === part.id && asksModel(part, !!node.picksBranches),
  );
}

function modelSettings(component: Linked, workflow: Linked, defaults: WorkflowDefaults): ModelSettings {
  const { part, options } = component;
  const layers = [options, part.kind === "agent" ? undefined : defaults.router, defaults.models];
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
  // A node with declared fields reads nothing else, unless it asks for the thread's memory itself.
  const readsMemory = part.kind !== "arbiter" && !("input" in part);
  const turns =
    options.uncompactedTurns ??
    (readsMemory ? (workflow.options.uncompactedTurns ?? defaults.history?.limit ?? 5) : 0);
  const variables = Object.entries(options.promptVariables ?? {}).map(([name, value]): [string, string] => [
    name.normalize("NFC"),
    String(checked(component, `promptVariables.${name}`, value ?? null, VARIABLE)),
  ]);
  return {
    model,
    temperature: setting("temperature", TEMPERATURE),
    maxTokens: maxTokens === TokenLimit.MODEL_MAX ? undefined : maxTokens,
    reasoning: setting("reasoning", REASONING),
    // The default price is the default model's.
    price: checked(
      component,
      "price",
      options.price ?? (options.model === undefined ? defaults.router?.price : undefined),
      PRICE,
    ),
    maxToolCalls:
      checked(component, "maxToolCalls", options.maxToolCalls ?? defaults.tools?.maxToolCalls, whole(0)) ??
      20,
    rememberedTurns: checked(component, "uncompactedTurns", turns, whole(0)) ?? 0,
    variables: new Map(variables),
  };
}

function toolSettings(tool: Linked, defaults: WorkflowDefaults): ToolSettings {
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
