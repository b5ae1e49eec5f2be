import { listed } from "@agboss/compiler/light";
import type { ApplicationPart, WorkflowPart } from "@agboss/core";
import { CommandError, UsageError } from "../failure.js";
import { suggestion } from "../suggestion.js";
import type { BuiltProject } from "./built-project.js";

export type Module = ApplicationPart | WorkflowPart;

/** What a command acts on. */
export interface Selection {
  readonly application: ApplicationPart | undefined;
  /** Those that no other workflow nests come first. */
  readonly workflows: readonly WorkflowPart[];
}

/** The project's application, the one that `--app` names, or else the project's workflows. */
export function select(project: BuiltProject, app: string | undefined): Selection {
  const modules = project.record.modules
    .toSorted((a, b) => Number(b.isRoot) - Number(a.isRoot))
    .map(({ id }) => project.part(id) as Module);
  if (modules.length === 0) {
    throw new CommandError("The project has no @Workflow.", {
      code: "cli.no-workflow",
      fix: "Add one, or check that the tsconfig's `include` takes in its file.",
    });
  }
  const applications = modules.filter((module) => module.kind === "application");
  const chosen = app === undefined ? onlyOf(applications) : named(app, modules);
  if (chosen?.kind === "application") {
    return {
      application: chosen,
      workflows: chosen.workflows.map((id) => project.partOfKind(id, "workflow")),
    };
  }
  return {
    application: undefined,
    workflows: chosen ? [chosen] : modules.filter((module) => module.kind === "workflow"),
  };
}

function onlyOf(applications: readonly ApplicationPart[]): ApplicationPart | undefined {
  if (applications.length <= 1) return applications[0];
  throw new UsageError("The project has several applications.", {
    code: "cli.choose-app",
    fix: `Choose one: ${appChoices(applications)}.`,
  });
}

function named(app: string, modules: readonly Module[]): Module {
  const matches = modules.filter(({ name, className }) => name === app || className === app);
  const applications = matches.filter(({ kind }) => kind === "application");
  const [match, another] = applications.length > 0 ? applications : matches;
  if (match && !another) return match;
  if (match) {
    throw new UsageError(`Several classes have the name "${app}".`, {
      code: "cli.choose-app",
      fix: `Give \`--app\` the name of a class: ${listed(
        matches.map(({ className }) => className),
        "or",
      )}.`,
    });
  }
  throw new UsageError(`The project has no application or workflow "${app}".`, {
    code: "cli.choose-app",
    fix: suggestion(
      app,
      modules.map(({ name }) => name),
    ),
  });
}

export function appChoices(modules: readonly Module[]): string {
  return listed(
    modules.map(({ name }) => `\`--app ${name}\``),
    "or",
  );
}
