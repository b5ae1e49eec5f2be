import {
  type ApplicationPart,
  type ComponentId,
  known,
  membersOf,
  patternText,
  type WorkflowPart,
} from "@agboss/core";
import { UsageError } from "../failure.js";
import type { BuiltProject } from "../project/built-project.js";
import { select } from "../project/selection.js";
import { suggestion } from "../suggestion.js";
import { checksIn } from "./describe-checks.js";
import { describeNodes } from "./describe-nodes.js";
import type {
  BudgetDescription,
  Description,
  ProviderDescription,
  RemoteAgentDescription,
  ServerDescription,
} from "./description.js";
import { describePolicies } from "./policies.js";

/** Describes the workflow that is named, or else all that the command acts on. It runs none of their code. */
export function describeProject(
  project: BuiltProject,
  name: string | undefined,
  app: string | undefined,
): Description {
  const { application, workflows } = select(project, app);
  const all = withNested(project, workflows);
  const named = all.filter((workflow) => workflow.name === name || workflow.className === name);
  if (name !== undefined && named.length === 0) {
    throw new UsageError(`There is no workflow "${name}"${application ? ` in ${application.name}` : ""}.`, {
      fix: suggestion(
        name,
        all.map((workflow) => workflow.name),
      ),
    });
  }
  const describeServer = (id: ComponentId): ServerDescription => {
    const { className, mcp } = project.partOfKind(id, "service");
    const { tools, ...server } = known(mcp, "a server's part");
    const nameOf = (dto: ComponentId): string => project.part(dto).className;
    return {
      ...server,
      className,
      tools: tools.map((tool) => ({ ...tool, input: nameOf(tool.input), output: nameOf(tool.output) })),
    };
  };
  return {
    application: application && {
      name: application.name,
      version: application.version,
      mcp: application.mcp?.map(describeServer),
      remoteAgents: remoteAgentsOf(project, application),
      observers: application.observers?.map((id) => project.part(id).className),
      healthChecks: application.healthChecks?.flatMap(
        (id) => project.partOfKind(id, "service").healthCheck?.name ?? [],
      ),
      budgets: application.budgets?.map((id) => describeBudget(project, id)),
      environments: application.environment?.environments.map(({ name, variables }) => ({ name, variables })),
    },
    modelProviders: application && providersOf(project, application),
    workflows: (name === undefined ? all : withNested(project, named)).map((workflow) => ({
      name: workflow.name,
      version: workflow.version,
      description: workflow.description,
      bounds: application?.guardedBounds?.[workflow.id] ?? workflow.bounds,
      mcp: workflow.mcp?.map(describeServer),
      remoteAgents: remoteAgentsOf(project, workflow),
      profiles: workflow.profiles?.map(({ name, version }) => ({ name, version })),
      piiPolicies: describePolicies(project, workflow, application),
      nodes: describeNodes(
        project,
        workflow,
        application,
        checksIn(project, application ? [application] : workflows, workflow),
      ),
    })),
  };
}

function describeBudget(project: BuiltProject, id: ComponentId): BudgetDescription {
  const { name, className, scope, period, workflow } = project.partOfKind(id, "budget");
  return {
    name,
    className,
    scope,
    period,
    workflow: workflow && project.partOfKind(workflow, "workflow").name,
  };
}

function providersOf(
  project: BuiltProject,
  { providers }: ApplicationPart,
): ProviderDescription[] | undefined {
  const described = project
    .partsOfKind("modelProvider")
    .filter((part) => providers.some(({ id }) => id === part.id))
    .map(({ name, className, description, serves, purposes }) => ({
      name,
      className,
      description,
      serves: serves.map(patternText),
      purposes,
    }));
  return described.length > 0 ? described : undefined;
}

function remoteAgentsOf(
  project: BuiltProject,
  { providers }: ApplicationPart | WorkflowPart,
): RemoteAgentDescription[] | undefined {
  const described = project
    .partsOfKind("service")
    .flatMap(({ id, className, remoteAgent }) =>
      remoteAgent && providers.some((one) => one.id === id) ? [{ ...remoteAgent, className }] : [],
    );
  return described.length > 0 ? described : undefined;
}

export function withNested(project: BuiltProject, workflows: readonly WorkflowPart[]): WorkflowPart[] {
  const all = new Set(workflows);
  for (const workflow of all) {
    for (const part of membersOf(workflow).map((id) => project.part(id))) {
      if (part.kind === "workflow") all.add(part);
    }
  }
  return [...all];
}
