import { type ComponentId, known } from "@agboss/core";
import { type WorkflowDefinition, WorkflowSettings } from "../authoring/modules.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import { checkOptionKeys } from "../errors/option-keys.js";
import type { Linked, LinkedOf, Links } from "../link/link.js";
import { componentsOf } from "../link/members.js";
import { profiled } from "../profiles/profiles.js";
import type { Duration } from "../units/units.js";
import {
  type ActionPolicy,
  type ModelSettings,
  type ToolSettings,
  actionPolicy,
  callsModel,
  defaultsOf,
  modelSettings,
  toolSettings,
} from "./components.js";
import { checkGuardrail, guardrailDefaults } from "./guardrails.js";
import { DURATION, MONEY, checked, invalid, whole } from "./rules.js";

/** The settings of every workflow's components, evaluated and checked once, when the app starts. */
export class Settings {
  /** By workflow name, as the journal records them. */
  readonly maxSteps = Object.create(null) as Record<string, number>;
  readonly costLimits = new Map<ComponentId, { readonly workflow: string; readonly usd: number }>();
  /** The model of each component that calls one. */
  readonly modelUses: { readonly user: Linked; readonly model: string }[] = [];
  /** What `ROUTER_FACTORY` calls, for each workflow that has a `defaults.router.model`. */
  readonly routerEngines = new Map<ComponentId, ModelSettings>();
  private readonly models = new Map<ComponentId, Map<ComponentId, ModelSettings>>();
  private readonly tools = new Map<ComponentId, Map<ComponentId, ToolSettings>>();
  private readonly actions = new Map<ComponentId, ActionPolicy | undefined>();
  private readonly expiries = new Map<ComponentId, Duration | undefined>();

  constructor(
    workflows: readonly LinkedOf<"workflow">[],
    links: Links,
    instanceOf: (workflow: Linked) => object,
  ) {
    for (const workflow of workflows) {
      const defaults = { ...defaultsOf(workflow), guardrail: guardrailDefaults(workflow, links) };
      const models = new Map<ComponentId, ModelSettings>();
      const tools = new Map<ComponentId, ToolSettings>();
      for (const component of componentsOf(workflow, links)) {
        const { id, kind } = component.part;
        if (kind === "tool" || kind === "rag") tools.set(id, toolSettings(component, defaults));
        if (kind === "guardrail") checkGuardrail(links.ofKind(id, kind));
        if (kind === "action") this.actions.set(id, actionPolicy(component));
        this.expiries.set(id, checked(component, "expiresAfter", component.options.expiresAfter, DURATION));
        if (!callsModel(component, workflow)) continue;
        const settings = modelSettings(profiled(component, workflow), workflow, defaults);
        models.set(id, settings);
        this.modelUses.push({ user: component, model: settings.model });
      }
      if (defaults.router?.model !== undefined) {
        this.routerEngines.set(workflow.part.id, modelSettings(workflow, workflow, defaults));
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

  ofAction(action: ComponentId): ActionPolicy | undefined {
    return this.actions.get(action);
  }

  /** The `expiresAfter` of a tool or a pause. */
  expiryOf(component: ComponentId): Duration | undefined {
    return this.expiries.get(component);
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
    if (!(settings instanceof WorkflowSettings)) {
      throw invalid(workflow, "settings()", "the result of WorkflowSettings.builder().build()");
    }
    const { perRun = {} } = settings.limits;
    checkOptionKeys(`the limits of ${className}`, settings.limits, ["perRun"], ["perDay"]);
    checkOptionKeys(`the \`perRun\` limits of ${className}`, perRun, ["steps", "cost"]);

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
