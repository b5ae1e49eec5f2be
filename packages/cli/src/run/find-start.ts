import { listed } from "@agboss/compiler/light";
import type { StartPart, WorkflowPart } from "@agboss/core";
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
  const targets = workflows.flatMap((workflow) =>
    workflow.graph.nodes.flatMap((node): Target[] => {
      if (node.kind !== "start") return [];
      const start = project.partOfKind(node.component, "start");
      return [{ root: application ?? workflow, workflow, node: node.name, start }];
    }),
  );
  const matches = targets.filter(({ node, start }) => [node, start.name, start.className].includes(name));
  const roots = matches.filter(({ root }) =>
    project.record.modules.some(({ id, isRoot }) => isRoot && id === root.id),
  );
  const candidates = roots.length > 0 ? roots : matches;
  const [target, another] = candidates;
  if (!target) {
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

/** What a start is given when `--input` is left out, if it can do without. */
export function emptyInputFor(project: BuiltProject, { node, start: { input } }: Target): object {
  const needed = input.flatMap(({ field, shape }) => {
    if (field !== undefined || shape.list) return [field ?? `a ${shape.label}`];
    const { fields } = project.partOfKind(shape.dto, "dto");
    return fields.filter((one) => !one.optional && one.default === undefined).map(({ name }) => name);
  });
  if (needed.length === 0) return {};
  throw new UsageError(`"${node}" needs input: ${listed(needed)}.`, {
    code: "cli.missing-input",
    fix: "Give `--input` the JSON itself, `@file` to read a file, or `-` to read standard input.",
  });
}
