import { listed } from "@agboss/compiler/light";
import { takesText } from "@agboss/core";
import { UsageError } from "../failure.js";
import type { BuiltProject } from "../project/built-project.js";
import { select } from "../project/selection.js";
import { findStart, type Target, targetsIn } from "../run/find-start.js";

const code = "cli.choose-start";

/** The start that is named, or else the only one that a line of text is enough for. */
export function findTextStart(
  project: BuiltProject,
  name: string | undefined,
  app: string | undefined,
): Target {
  const suits = ({ start }: Target): boolean => takesText(start, (id) => project.partOfKind(id, "dto"));
  if (name !== undefined) {
    const target = findStart(project, name, app);
    if (suits(target)) return target;
    throw new UsageError(`"${target.node}" needs other input than a line of text.`, {
      code,
      fix: "Use `agboss run` for it, or name a start whose input is WorkflowStartTextDto.",
    });
  }
  const { application, workflows } = select(project, app);
  const all = workflows
    .flatMap((workflow) => targetsIn(project, workflow, application ?? workflow))
    .filter(suits);
  const outermost = all.filter(({ root }) => project.isRoot(root.id));
  const targets = outermost.length > 0 ? outermost : all;
  const [only, another] = targets;
  if (!only) {
    throw new UsageError("No start takes a line of text.", {
      code,
      fix: "Add a @WorkflowStart whose input is WorkflowStartTextDto, or use `agboss run`.",
    });
  }
  if (!another) return only;
  const names = [...new Set(targets.map(({ node }) => node))];
  throw new UsageError("Several starts take text.", { code, fix: `Name one: ${listed(names, "or")}.` });
}
