import type { ComponentId } from "@agboss/core";
import type { Findings } from "../diagnostics/finding.js";
import { counted } from "../diagnostics/wording.js";
import type { LoweredFlow } from "../model/flow.js";
import type { ProgramModel } from "../model/program.js";
import { rootsOf, workflowsIn } from "../model/references.js";
import { BoundsCalculator } from "./bounds.js";
import { checkBudgets } from "./budgets.js";
import { checkChannelNames, checkRoles } from "./channels.js";
import { ContainerPlan } from "./container-plan.js";
import { checkInputs } from "./data/inputs.js";
import { checkConnected, checkLoops, type FlowContext } from "./graph.js";
import { checkGuardrails, hasGuardrails, scopesOf } from "./guardrails.js";
import { checkHealthChecks } from "./health.js";
import { checkInfrastructure } from "./infrastructure.js";
import { checkInjection } from "./injection.js";
import { checkCheckNames, checkJudges } from "./judges.js";
import { checkServers } from "./mcp.js";
import { checkCompactions } from "./memory.js";
import { checkRouterFactory, checkServing } from "./model-providers.js";
import { checkRagNames } from "./knowledge.js";
import { checkExported, checkPathNames, checkStarts, checkUniqueNames } from "./names.js";
import { checkObservers } from "./observers.js";
import { checkPii } from "./pii.js";
import { checkRemoteAgentNames } from "./remote-agents.js";
import { Topology } from "./topology.js";
import { checkCommits, checkUndoActions } from "./undo/declarations.js";
import { checkUndoInputs } from "./undo/inputs.js";
import { checkSidePaths } from "./undo/side-paths.js";
import { checkUnlisted } from "./unlisted.js";
import { checkItemPrompts, checkModels, checkRoutePolicies } from "./uses.js";

/** Applies every rule, and completes each module's part with what they prove: its bounds and injection order. */
export function checkProgram(
  model: ProgramModel,
  flows: ReadonlyMap<ComponentId, LoweredFlow>,
  findings: Findings,
): void {
  const { components } = model;
  const calculator = new BoundsCalculator(components);
  for (const flow of flows.values()) {
    const context: FlowContext = {
      flow,
      topology: new Topology(flow.graph),
      components,
      report: findings.reporterFor(flow.workflow),
    };
    if (flow.notation === "paths") checkPathNames(flow, model, findings);
    if (flow.hasEveryEdge) checkConnected(context);
    checkLoops(context);
    if (flow.knowsEveryValue) checkInputs(context);
    if (flow.hasEveryEdge && flow.knowsEveryValue) checkMaxSteps(context, model, calculator);
    if (flow.knowsEveryValue) checkUndoInputs(context);
    const uncommitted = flow.hasEveryEdge && checkCommits(context);
    if (uncommitted && flow.knowsEveryValue && flow.notation === "paths") {
      checkSidePaths(context, uncommitted);
    }
    checkModels(context, model);
  }
  checkUndoActions(components, findings);
  checkItemPrompts(model, flows, findings);
  checkRoutePolicies(model, flows, findings);
  checkExported(model, findings);
  checkInfrastructure(model, findings);
  checkHealthChecks(components, findings);
  checkRoles(model, findings);
  checkPii(components, findings);
  checkJudges(components, findings);
  checkGuardrails(components, findings);
  for (const root of rootsOf(components)) {
    checkUniqueNames(root, flows, model, findings);
    checkChannelNames(root, model, findings);
    checkCheckNames(root, components, findings);
    checkServers(root, model, findings);
    checkRemoteAgentNames(root, components, findings);
    checkRagNames(root, model, findings);
    checkStarts(root, model, findings);
    checkBudgets(root, components, findings);
    checkServing(root, model, findings);
    checkRouterFactory(root, model, findings);
    checkObservers(root, components, findings);
    checkCompactions(root, model, findings);
    checkInjection(root, model, findings);
  }
  checkUnlisted(components, findings);

  const isGuarded = hasGuardrails(components);
  for (const module of [...components.own("workflow"), ...components.own("application")]) {
    const { part } = module;
    const injectionOrder = new ContainerPlan(module, model).order();
    // A nested workflow's calls depend on the guardrails around it.
    const within = isGuarded ? new BoundsCalculator(components, scopesOf(module, components)) : calculator;
    const bounds =
      part.kind === "workflow"
        ? { bounds: within.boundsOf(part.id) }
        : isGuarded && {
            guardedBounds: Object.fromEntries(
              workflowsIn(module, components).map(({ part: { id } }) => [id, within.boundsOf(id)]),
            ),
          };
    components.add({ ...module, part: { ...part, injectionOrder, ...bounds } });
  }
}

function checkMaxSteps(
  { flow, report }: FlowContext,
  model: ProgramModel,
  calculator: BoundsCalculator,
): void {
  const limit = model.workflows.get(flow.workflow)?.maxSteps;
  const fewest = limit && calculator.fewestSteps(flow.workflow);
  if (!limit || fewest === undefined || fewest <= limit.value || fewest === Infinity) return;
  report(
    "graph.max-steps-too-low",
    limit.span,
    `The limit is ${counted(limit.value, "step")}, but the shortest way to a finish takes ${fewest}.`,
  );
}
