import { builtInId, type Shape } from "@agboss/core";
import type { Pause } from "@agboss/runtime";
import type { BuiltProject } from "../project/built-project.js";

/** What answers a question: words, or JSON of the form described. */
export type AnswerForm = { readonly isText: true } | { readonly isText: false; readonly label: string };

export function answerFormOf(project: BuiltProject, pause: Pause): AnswerForm {
  const [shape, ...namesakes] = answerShapesOf(project, pause);
  if (!shape || namesakes.some(({ dto }) => dto !== shape.dto)) return { isText: false, label: "JSON" };
  if (shape.dto === builtInId("WorkflowPauseAnswerDto")) return { isText: true };
  const required = project.requiredFields(shape.dto);
  const fields = project
    .partOfKind(shape.dto, "dto")
    .fields.map(({ name }) => `"${name}"${required.includes(name) ? "" : "?"}: …`);
  return { isText: false, label: `${shape.label} as JSON, { ${fields.join(", ")} }` };
}

/** A pause goes by its name alone, which two workflows may both use. */
export function answerShapesOf(project: BuiltProject, { tool, node }: Pause): Shape[] {
  const parts =
    tool === undefined
      ? project
          .partsOfKind("workflow")
          .flatMap(({ graph }) => graph.nodes)
          .flatMap((one) =>
            one.kind === "pause" && one.name === node ? [project.partOfKind(one.component, "pause")] : [],
          )
      : project.partsOfKind("pause").filter(({ name }) => name === tool);
  return parts.map(({ output }) => output);
}

/** Whether the call's channel prints it to stderr as the pause opens. */
export function isAnnounced(project: BuiltProject, { tool }: Pause): boolean {
  const tools = project.partsOfKind("tool").filter(({ name }) => name === tool);
  return tools.length > 0 && tools.every(({ channel }) => channel === builtInId("TerminalUserChannel"));
}
