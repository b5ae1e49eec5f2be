import type { ComponentId, LaunchNode, StepNode } from "@agboss/core";
import { named } from "../choose.js";
import type { Generator, Request } from "../generator.js";
import { api, type Export } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import type { Workflow } from "../survey.js";
import { inUse } from "../wiring/in-use.js";
import { PathsEditor } from "../wiring/paths.js";
import { chosenWorkflow, isStep } from "../wiring/placement.js";

export const arbiter: Generator = {
  kind: "arbiter",
  takes: ["agent"],
  run(request) {
    const { name, plan, survey } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(name.className, `${workflow.folder}/arbiters/${name.file}`, name.full);
    const old = inUse("arbiter", declared, workflow, request);
    const judged = old?.criteria.map(({ component }) => component) ?? attach(declared, workflow, request);
    plan.module([declared], (use) => {
      const options = optionLines({
        name: `"${name.full}"`,
        description: `"Accepts the answers that pass the ${name.words} check"`,
        decidedBy: `${use(api("DecidedBy"))}.Code`,
      });
      const methods = judged.map((id) => {
        const launched = use(survey.exportOf(id));
        return `  @${use(api("OnAnswer"))}(${launched})
  from${launched}(): boolean {
    // To judge the answer, take it as a parameter of the type OutputOf<${launched}>.
    return true;
  }`;
      });
      const body =
        methods.join("\n\n") ||
        "  // Each class that the quorum launches needs an @OnAnswer(ThatClass) method here.";
      return `@${use(api("Arbiter"))}(${options})\nexport class ${declared.name} {\n${body}\n}`;
    });
  },
};

/** Returns the classes that it has to judge. */
function attach(
  declared: Export,
  workflow: Workflow,
  { name, options, plan, survey }: Request,
): ComponentId[] {
  const { graph, notation } = workflow.flow;
  const launchedBy = ({ branches }: LaunchNode): StepNode[] =>
    [...new Set(branches.flatMap(({ to }) => graph.nodes[to] ?? []))].filter(isStep);
  const quorums = graph.nodes.filter(
    (node): node is LaunchNode => node.kind === "launch" && !!node.quorum && notation === "paths",
  );
  const member =
    options.agent === undefined
      ? undefined
      : named(quorums.flatMap(launchedBy), "agent", options.agent, `member of a quorum in ${workflow.name}`);
  const quorum = quorums.find((one) => !member || launchedBy(one).includes(member));
  if (!quorum) {
    const reason =
      notation === "paths"
        ? "has no quorum"
        : "is written as transitions, whose quorums a @QuorumRouter judges";
    plan.notes.push(
      `${name.full} is not attached yet: ${workflow.name} ${reason}.`,
      `In a path, put .acceptedBy(${declared.name}) before .joinQuorum(…).`,
    );
    return [];
  }
  new PathsEditor(workflow, survey, plan).addArbiter(quorum, declared);
  const launched = launchedBy(quorum);
  const hint = !member && quorums.length > 1 ? " --agent picks another quorum." : "";
  plan.notes.push(
    `Attached ${name.full} to the quorum of ${launched.map((one) => one.name).join(", ")} in ${workflow.name}.${hint}`,
    "It accepts every answer until its methods say otherwise.",
  );
  return launched.map(({ component }) => component);
}
