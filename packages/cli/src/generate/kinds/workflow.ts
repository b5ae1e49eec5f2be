import { posix } from "node:path";
import type { ComponentOf } from "@agboss/compiler";
import { UsageError } from "../../failure.js";
import type { Generator, Request } from "../generator.js";
import { type Name, nameOf } from "../name.js";
import { api, type Export } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import type { Workflow } from "../survey.js";
import { modelCode } from "../wiring/model.js";
import { declareAgent, writeAgent } from "./agent.js";

const START_TEXT: Export = { name: "WorkflowStartTextDto", from: "agboss/dto" };
const FINISH_TEXT: Export = { name: "WorkflowFinishTextDto", from: "agboss/dto" };

export const workflow: Generator = {
  kind: "workflow",
  takes: [],
  run(request) {
    const { name, options, plan, survey } = request;
    const chosen = options.workflow === undefined ? undefined : survey.workflow(options.workflow);
    const application = chooseApplication(chosen, request);
    const neighbour = chosen ?? survey.workflows[0];
    const beside = neighbour?.component ?? application;
    if (beside) plan.imitate(beside);
    const folder = beside
      ? posix.dirname(beside.span.file)
      : (survey.compiled.config.options.rootDir ?? survey.directory);

    const declared = plan.declare(name.className, `${folder}/${name.file}`, name.full);
    const [startName, finishName] = [
      nameOf(name.stem, "workflow-start"),
      nameOf(name.stem, "workflow-finish"),
    ];
    const start = plan.declare(
      startName.className,
      `${folder}/workflow-starts/${startName.file}`,
      startName.full,
    );
    const finish = plan.declare(
      finishName.className,
      `${folder}/workflow-finishes/${finishName.file}`,
      finishName.full,
    );
    const agentName = agentNameFor(declared, request);
    const agent = declareAgent(agentName, folder, request);

    plan.module(
      [declared],
      (use) => `
@${use(api("Workflow"))}({
  name: "${name.full}",
  version: "1.0.0",
  flow: [
    ${use(api("start"))}(${use(start)})
      .returns(${use(START_TEXT)})
      .toAgent(${use(agent)})
      .toFinish(${use(finish)}),
  ],
})
export class ${declared.name} {}`,
    );
    plan.module([start], (use) => {
      const lines = optionLines({
        name: `"${startName.full}"`,
        description: `"A request about ${name.words}"`,
        input: use(START_TEXT),
      });
      return `@${use(api("WorkflowStart"))}(${lines})\nexport class ${start.name} {}`;
    });
    writeAgent(agentName, agent, modelCode(neighbour, request), {}, request);
    plan.module([finish], (use) => {
      const lines = optionLines({
        name: `"${finishName.full}"`,
        description: `"The answer"`,
        output: use(FINISH_TEXT),
      });
      return `@${use(api("WorkflowFinish"))}(${lines})\nexport class ${finish.name} {}`;
    });

    if (application && !application.part.workflows.some((id) => id === survey.declared(declared)?.part.id)) {
      const { options: decorator, use } = plan.optionsOf(application.part.id);
      decorator.append("workflows", use(declared), application.part.workflows.length > 0);
    }
    plan.notes.push(
      application
        ? `${name.full} is in the workflows of ${application.part.className}. It begins at ${startName.full}.`
        : `${name.full} stands on its own, since no @Application is there to list it. It begins at ${startName.full}.`,
    );
  },
};

/** The application that lists the chosen workflow, or the only one. */
function chooseApplication(
  chosen: Workflow | undefined,
  { survey }: Request,
): ComponentOf<"application"> | undefined {
  const applications = survey.analysis.model.components.own("application");
  if (applications.length <= 1) return applications[0];
  const listing = applications.find(
    ({ part }) => chosen && part.workflows.includes(chosen.component.part.id),
  );
  if (listing) return listing;
  throw new UsageError("The project has several applications.", {
    fix: "Add --workflow with a workflow of the application that is to list the new one.",
  });
}

/** `billing-agent` for `billing-workflow`, unless that agent exists and is not this workflow's own. */
function agentNameFor(declared: Export, { name, survey }: Request): Name {
  const plain = nameOf(name.stem, "agent");
  const other = survey.analysis.model.components.own("agent").find(({ part }) => part.name === plain.full);
  const old = survey.declared(declared)?.part;
  const isOwn = old?.kind === "workflow" && old.graph.nodes.some((node) => node.name === plain.full);
  return other && !isOwn ? nameOf(name.full, "agent") : plain;
}
