import { type ApplicationPart, type ComponentId, DEFAULTS_KEYS, type WorkflowPart } from "@agboss/core";
import ts from "typescript";
import type { Component } from "../../model/component.js";
import { numberOf } from "../../model/expect.js";
import type { Options } from "../../model/options.js";
import type { WorkflowSource } from "../../model/program.js";
import { chainOf, type Value } from "../../model/value.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { withServers } from "../mcp.js";
import { readEnvironments } from "../environments/environments.js";
import { MEMORY_OPTIONS, readMemory } from "../memory.js";
import { readProviders } from "../providers.js";
import { checkSettings, noteModel, settingsIn } from "../settings.js";
import { readBudgets } from "./budget.js";
import { CONTEXT_OPTIONS, readContexts } from "./contexts.js";
import { readGuarded } from "./guardrail.js";
import { OPERATION_OPTIONS, withOperations } from "./operations.js";
import { readPolicyLists, readPseudonymKey } from "./pii-policy.js";

/** Reads a workflow. Lowering and checking fill in its graph, bounds and injection order. */
export function readWorkflow(context: ReadContext, decorated: Decorated): Component<WorkflowPart> {
  const reader = new ClassReader(context, decorated, {
    known: [
      "name",
      "version",
      "description",
      "flow",
      "defaults",
      "maxSteps",
      ...MEMORY_OPTIONS,
      "providers",
      "mcp",
      "piiPolicies",
      "guardrails",
    ],
  });
  const { options } = reader;
  const named = reader.named();
  const version = reader.text("version") ?? "";
  const flow = options.require("flow");
  checkSettings(options, reader.expect);
  const limits = [options.get("maxSteps"), stepsInSettings(reader)].flatMap((limit) => {
    const value = numberOf(limit);
    return limit && value !== undefined && value >= 1 ? [{ value, span: limit.span }] : [];
  });
  const namesModel = readDefaults(reader);
  const source: WorkflowSource = {
    flow,
    hasRouterModel: namesModel.router,
    maxSteps: limits.sort((a, b) => a.value - b.value)[0],
  };
  context.workflows.set(reader.id, source);
  return reader.component({
    kind: "workflow",
    ...reader.identity(),
    ...named,
    version,
    deps: [],
    ...withServers(reader, readProviders(reader)),
    injectionOrder: [],
    graph: { nodes: [], slots: [] },
    ...readPolicyLists(reader),
    graphHash: "",
    errorClasses: {},
    ...readMemory(reader),
    bounds: { steps: 0, modelCalls: 0, unbounded: [] },
    ...readGuarded(reader, ["guardrails"]),
    ...(namesModel.guardrail && { hasGuardrailModel: true }),
  });
}

/** Returns whether the defaults name a model for routers and for guardrails, or might. */
function readDefaults(reader: ClassReader): Record<"router" | "guardrail", boolean> {
  const value = reader.options.get("defaults");
  const defaults = settingsIn(reader.expect, value, {
    subject: "`defaults`",
    known: Object.keys(DEFAULTS_KEYS),
  });
  const section = (key: keyof typeof DEFAULTS_KEYS): Options | undefined =>
    settingsIn(reader.expect, defaults?.get(key), {
      subject: `\`defaults.${key}\``,
      known: DEFAULTS_KEYS[key],
    });
  section("models");
  section("tools");
  section("history");
  const router = section("router");
  noteModel(reader, router);
  const isUnsure = value?.kind === "unknown" || reader.structure.failed || !!defaults?.hasUnknownKey;
  const namesModel = (key: string, choice: Options | undefined): boolean =>
    isUnsure || defaults?.get(key)?.kind === "unknown" || !!choice?.hasUnknownKey || !!choice?.get("model");
  return { router: namesModel("router", router), guardrail: namesModel("guardrail", section("guardrail")) };
}

/** The step limit in `settings() { return WorkflowSettings.builder().limits(…).build(); }`. */
function stepsInSettings(reader: ClassReader): Value | undefined {
  const method = reader.method("settings")?.valueDeclaration;
  const [only, ...rest] = method && ts.isMethodDeclaration(method) ? (method.body?.statements ?? []) : [];
  if (!only || rest.length > 0 || !ts.isReturnStatement(only) || !only.expression) return undefined;

  const built = reader.context.evaluator.evaluate(only.expression);
  let steps: Value | undefined;
  for (const call of built.kind === "call" ? chainOf(built) : []) {
    if (call.name !== "limits") continue;
    const limits = settingsIn(reader.expect, call.args[0], {
      subject: "`limits`",
      known: ["perRun"],
      unbuilt: ["perDay"],
    });
    const perRun = settingsIn(reader.expect, limits?.get("perRun"), {
      subject: "`perRun`",
      known: ["steps", "cost"],
    });
    steps = perRun?.get("steps") ?? steps;
  }
  return steps;
}

export function readApplication(context: ReadContext, decorated: Decorated): Component<ApplicationPart> {
  const reader = new ClassReader(context, decorated, {
    known: [
      "name",
      "version",
      "environment",
      "workflows",
      "budgets",
      "providers",
      "mcp",
      "guardrails",
      "piiPolicies",
      "pseudonymKey",
      ...OPERATION_OPTIONS,
      ...CONTEXT_OPTIONS,
      ...MEMORY_OPTIONS,
    ],
  });
  return reader.component({
    kind: "application",
    ...reader.identity(),
    name: reader.text("name") ?? reader.className,
    version: reader.text("version") ?? "",
    ...readGuarded(reader, ["guardrails"]),
    deps: [],
    workflows: readWorkflowList(reader),
    ...readBudgets(reader),
    ...withOperations(reader, withServers(reader, readProviders(reader))),
    injectionOrder: [],
    ...readPolicyLists(reader),
    ...readPseudonymKey(reader),
    ...readContexts(reader),
    ...readEnvironments(reader),
    ...readMemory(reader),
  });
}

function readWorkflowList({ options, structure, context, spans }: ClassReader): ComponentId[] {
  const list = options.require("workflows");
  if (list?.kind === "array" && list.items.length === 0) {
    structure.report("option.invalid", list.span, "An application has at least one workflow.", {
      fix: "List a @Workflow class in `workflows`.",
    });
  }
  const workflows = new Set<ComponentId>();
  for (const item of list ? structure.list(list, "`workflows`") : []) {
    const ref = structure.class(item, "An entry of `workflows`")?.ref;
    if (ref && context.acquaintance(ref)?.kind !== "workflow") {
      structure.report(
        "component.wrong-kind",
        item.span,
        `${ref.name} is in \`workflows\`, but is not a @Workflow.`,
      );
    } else if (ref) {
      spans.set(`workflows.${ref.id}`, item.span);
      workflows.add(ref.id);
    }
  }
  return [...workflows];
}
