import { sameShape } from "@agboss/compiler";
import type { ActionPart, InputField } from "@agboss/core";
import type { Generator, Request } from "../generator.js";
import { api, apiType, type Export, type Use } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import type { Workflow } from "../survey.js";
import { inUse } from "../wiring/in-use.js";
import { chooseLink, chosenWorkflow, editorOf, noteLink } from "../wiring/placement.js";
import { fieldFor, inputCode, shapeCode } from "../wiring/shapes.js";

/** Without `input`, it is a `@WorkflowAction`. */
type Signature = Pick<ActionPart, "input" | "output">;

export const action: Generator = {
  kind: "action",
  takes: ["after"],
  run(request) {
    const { name, plan, survey } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(name.className, `${workflow.folder}/actions/${name.file}`, name.full);
    const { input, output } =
      inUse("action", declared, workflow, request) ?? addToFlow(declared, workflow, request);
    plan.module([declared], (use) => {
      const options = optionLines({
        name: `"${name.full}"`,
        description: `"Runs the ${name.words} step"`,
        input: input && inputCode(input, survey, use),
        output: shapeCode(output, survey, use),
      });
      const contract = input ? ` implements ${use(apiType("ActionHandler"))}<${declared.name}>` : "";
      return `
@${use(api(input ? "Action" : "WorkflowAction"))}(${options})
export class ${declared.name}${contract} {
${methodOf(declared.name, { input, output }, use)}
}`;
    });
  },
};

/** The new action leaves what a run does as it was: it hands on the value that it is given, or touches nothing. */
function addToFlow(declared: Export, workflow: Workflow, request: Request): Signature {
  const { graph, notation } = workflow.flow;
  const link = chooseLink(
    workflow,
    request,
    editorOf(workflow, request).links(),
    ({ to }) => to.kind === "finish",
  );
  const { carries } = link;
  // Handing a value on would add a version to its history.
  const hasHistory = graph.slots.some(({ label, keepsHistory }) => keepsHistory && label === carries?.label);
  const output = notation === "paths" && carries && !hasHistory ? [carries] : [];
  link.insertStep({
    kind: "action",
    class: declared,
    returns: output.length > 0 ? (use) => shapeCode(output, request.survey, use) : undefined,
  });
  noteLink(workflow, request, link);
  return { input: notation === "paths" ? output.map(fieldFor) : undefined, output };
}

function methodOf(className: string, { input = [], output }: Signature, use: Use): string {
  const [shape, other] = output;
  if (!shape) return "  execute(): void {\n    // Do the work of this step here.\n  }";
  const isHandedOn = ({ shapes, optional, history }: InputField): boolean =>
    !other && !optional && !history && shapes.every((one) => sameShape(one, shape));
  const field = input.find(isHandedOn);
  const result = `${use(apiType("OutputOf"))}<${className}>`;
  if (!field) {
    return `  execute(): ${result} {\n    throw new Error("${className} is not written yet.");\n  }`;
  }
  return `  execute(input: ${use(apiType("InputOf"))}<${className}>): ${result} {
    // Do the work of this step here. What it returns goes on along the path.
    return input.${field.name}.value;
  }`;
}
