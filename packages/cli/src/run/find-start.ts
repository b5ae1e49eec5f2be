import { listed } from "@agboss/compiler/light";
import { known, type StartPart, type WorkflowPart } from "@agboss/core";
import type { App } from "@agboss/runtime";
import { UsageError } from "../failure.js";
import type { BuiltProject } from "../project/built-project.js";
import { appChoices, type Module, select } from "../project/selection.js";
import { suggestion } from "../suggestion.js";

export interface Target {
  /** What the app is made from. */
  readonly root: Module;
  readonly workflow: WorkflowPart;
  /** The start's name in the flow. */
  readonly node: string;
  readonly start: StartPart;
}

export function findStart(project: BuiltProject, name: string, app: string | undefined): Target {
  const { application, workflows } = select(project, app);
  const targets = workflows.flatMap((workflow) => targetsIn(project, workflow, application ?? workflow));
  const isNamed = ({ node, start }: Target): boolean => [node, start.name, start.className].includes(name);
  const matches = targets.filter(isNamed);
  const roots = matches.filter(({ root }) => project.isRoot(root.id));
  const candidates = roots.length > 0 ? roots : matches;
  const [target, another] = candidates;
  if (!target) {
    const chosen = application ?? workflows[0];
    const elsewhere = project.record.modules
      .map(({ id }) => project.part(id) as Module)
      .filter((module) => module.kind === "workflow" && targetsIn(project, module, module).some(isNamed));
    if (chosen && elsewhere.length > 0) {
      const names = listed(elsewhere.map((workflow) => workflow.name));
      const why = application ? `which its \`workflows\` does not list` : "which `--app` does not name";
      throw new UsageError(`There is no start "${name}" in ${chosen.name}: it begins ${names}, ${why}.`, {
        code: "run.unknown-start",
        fix: `Run it with ${appChoices(elsewhere)}${application ? ", or add the workflow to the @Application" : ""}.`,
      });
    }
    throw new UsageError(`There is no start "${name}"${application ? ` in ${application.name}` : ""}.`, {
      code: "run.unknown-start",
      fix: suggestion(
        name,
        targets.map(({ node }) => node),
      ),
    });
  }
  if (another) {
    throw new UsageError(`Several workflows begin at "${name}".`, {
      code: "cli.choose-app",
      fix: `Choose one: ${appChoices(candidates.map(({ workflow }) => workflow))}.`,
    });
  }
  return target;
}

export function targetsIn(project: BuiltProject, workflow: WorkflowPart, root: Module): Target[] {
  return workflow.graph.nodes.flatMap((node) =>
    node.kind === "start"
      ? [{ root, workflow, node: node.name, start: project.partOfKind(node.component, "start") }]
      : [],
  );
}

/** What a start is given when `--input` is left out, if it can do without. */
export function emptyInputFor(project: BuiltProject, { node, start: { input } }: Target): object {
  const needed = input.flatMap(({ field, shape }) =>
    field !== undefined || shape.list ? [field ?? `a ${shape.label}`] : project.requiredFields(shape.dto),
  );
  if (needed.length === 0) return {};
  throw new UsageError(`"${node}" needs input: ${listed(needed)}.`, {
    code: "cli.missing-input",
    fix: "Give `--input` the JSON itself, `@file` to read a file, or `-` to read standard input.",
  });
}

export function startClassOf({ workflows }: App, target: Target): Parameters<App["execute"]>[0] {
  const workflow = workflows.find(({ name }) => name === target.workflow.name);
  return known(
    workflow?.nodes.find(({ name }) => name === target.node),
    "the start's class",
  ).type;
}
