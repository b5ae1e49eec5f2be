import type { Shape } from "@agboss/core";
import { CommandError } from "../../failure.js";
import type { Generator, Request } from "../generator.js";
import { pascalCase } from "../name.js";
import { api, type Export } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import type { Workflow } from "../survey.js";
import { fieldsArrivingAt } from "../wiring/arrivals.js";
import { inUse } from "../wiring/in-use.js";
import type { Link } from "../wiring/link.js";
import { chooseLink, chosenWorkflow, editorOf, noteLink, reachedFrom, stepsOf } from "../wiring/placement.js";
import { shapeCode } from "../wiring/shapes.js";

export const pause: Generator = {
  kind: "pause",
  takes: ["after"],
  run(request) {
    const { name, plan, survey } = request;
    const workflow = chosenWorkflow(request);
    const file = `${workflow.folder}/pauses/${name.file}`;
    const declared = plan.declare(name.className, file, name.full);
    const old = inUse("pause", declared, workflow, request);
    const answer = old
      ? survey.exportOf(old.output.dto)
      : plan.declare(`${pascalCase(name.stem.replace(/-workflow$/, ""))}AnswerDto`, file);
    const input = old?.input ?? addToFlow(declared, answer, workflow, request);
    // A pause that is written again may have its answer in another file by now.
    const holdsAnswer = answer.from === declared.from;

    plan.module(holdsAnswer ? [declared, answer] : [declared], (use) => {
      const options = optionLines({
        name: `"${name.full}"`,
        description: `"Asks the ${name.words} question"`,
        input: shapeCode([input], survey, use),
        output: holdsAnswer ? answer.name : use(answer),
        maxVisits: old?.maxVisits?.toString(),
      });
      const dto = holdsAnswer
        ? `export class ${answer.name} {
  @${use({ name: "Flag", from: "agboss/dto" })}({ prompt: "whether the person agrees" })
  agreed!: boolean;
}`
        : "";
      return `${dto}\n\n@${use(api("WorkflowPause"))}(${options})\nexport class ${declared.name} {}`;
    });
  },
};

/** Returns the pause's question. Its answer has a DTO of its own, so it replaces nothing in the scope. */
function addToFlow(declared: Export, answer: Export, workflow: Workflow, request: Request): Shape {
  const link = chooseLink(
    workflow,
    request,
    editorOf(workflow, request).links(),
    ({ to }) => to.kind === "finish",
  );
  const question = questionOn(link, workflow);
  link.insertStep({ kind: "pause", class: declared, returns: (use) => use(answer) });
  noteLink(workflow, request, link, false);
  request.plan.notes.push(
    `Runs along this path now wait there until \`app.resume\` brings a ${answer.name}, and then go on whatever it says.`,
  );
  return question;
}

/** A question is one DTO: the latest that is sure to be there, or else one that every start before it takes. */
function questionOn({ carries, from, to }: Link, workflow: Workflow): Shape {
  const arriving = fieldsArrivingAt(workflow, to).flatMap(({ shapes, optional }) => (optional ? [] : shapes));
  const [taken = [], ...others] = stepsOf(workflow, "start")
    .filter((start) => reachedFrom(workflow, start).includes(from))
    .map(({ exits }) => exits.flatMap(({ writes }) => writes.map(({ shape }) => shape)));
  const shared = taken.filter(({ label }) =>
    others.every((shapes) => shapes.some((one) => one.label === label)),
  );
  const question = [...(carries ? [carries] : []), ...arriving, ...shared].find(({ list }) => !list);
  if (question) return question;
  throw new CommandError(`A pause asks about one DTO, and none is sure to be there before ${to.name}.`, {
    fix: "Give --after a node whose output is one DTO.",
  });
}
