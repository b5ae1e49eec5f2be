import type { ApplicationPart, BudgetPart, ComponentId } from "@agboss/core";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { readListed } from "./listed.js";
import { checkSuffix } from "./suffix.js";

export function readBudget(context: ReadContext, decorated: Decorated): Component<BudgetPart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "scope", "period", "workflow", "deps"],
  });
  const { options, structure } = reader;
  const named = reader.named();
  checkSuffix(reader, named.name, "budget");
  reader.requireMethod("maxSpend", "");

  const given = options.require("scope");
  const scope = given && structure.oneOf(given, "`scope`", ["execution", "tenant", "application"]);
  if (!scope) structure.failed = true;
  let workflow: ComponentId | undefined;
  let period: BudgetPart["period"];
  if (scope === "execution") {
    options.forbid("period", "on an execution's budget");
    workflow = readWorkflowOption(reader);
  } else if (scope) {
    options.forbid("workflow", `on a budget of the ${scope}`);
    if (options.require("period")) period = options.oneOf("period", ["day", "week", "month"]);
  }
  return reader.component({
    kind: "budget",
    ...reader.identity(),
    ...named,
    deps: readDeps(reader),
    scope: scope ?? "execution",
    ...(period && { period }),
    ...(workflow !== undefined && { workflow }),
  });
}

function readWorkflowOption({ options, structure, context }: ClassReader): ComponentId | undefined {
  const value = options.get("workflow");
  const ref = value && structure.class(value, "`workflow`")?.ref;
  if (!value || !ref) return undefined;
  if (context.acquaintance(ref)?.kind === "workflow") return ref.id;
  structure.report(
    "component.wrong-kind",
    value.span,
    `${ref.name} is in \`workflow\`, but is not a @Workflow.`,
  );
  return undefined;
}

/** An application's `budgets`. */
export function readBudgets(reader: ClassReader): Pick<ApplicationPart, "budgets"> {
  const budgets = readListed(reader, "budgets", {
    kind: "budget",
    code: "budget.not-a-budget",
    label: "a @Budget",
  });
  return budgets.length > 0 ? { budgets } : {};
}
