import { type AgentPart, builtInId, type Shape } from "@agboss/core";
import type { Generator } from "../generator.js";
import { api, apiType } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import { chosenAgent } from "../wiring/agent.js";
import { modelCode } from "../wiring/model.js";
import { chosenWorkflow } from "../wiring/placement.js";

const TEXT: Shape = { dto: builtInId("PlainTextDto"), label: "PlainTextDto", list: false };

export const judge: Generator = {
  kind: "judge",
  takes: ["agent"],
  run(request) {
    const { name, plan, survey } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(name.className, `${workflow.folder}/judges/${name.file}`, name.full);
    const hasIt = ({ judges = [] }: AgentPart): boolean =>
      judges.some((id) => id === survey.declared(declared)?.part.id);
    const agent = chosenAgent(workflow, request, hasIt);
    const shapes = agent?.answers.length ? agent.answers.map(({ shape }) => shape) : [TEXT];

    plan.module([declared], (use) => {
      const forms = shapes.map(({ dto, list }) => {
        const item = use(survey.exportOf(dto));
        return list
          ? { code: `${use(api("listOf"))}(${item})`, type: `${item}[]` }
          : { code: item, type: item };
      });
      const reply = forms.map(({ code }) => code).join(", ");
      const type = forms.map((form) => form.type).join(" | ");
      const model = use(api("JudgeModel"));
      const verdict = use(api("JudgeVerdict"));
      const options = optionLines({
        name: `"${name.full}"`,
        model: modelCode(workflow, request),
        reply: forms.length > 1 ? `${use(api("oneOf"))}(${reply})` : reply,
        deps: `[${model}]`,
      });
      return `
@${use(api("Judge"))}(${options})
export class ${declared.name} implements ${use(apiType("JudgeHandler"))}<${type}> {
  constructor(private readonly judgeModel: ${model}) {}

  async judge({ task, reply }: ${use(apiType("JudgeInput"))}<${type}>): Promise<${verdict}> {
    // Ask what matters for this agent, and say in the reason what it should mend.
    const { answers } = await this.judgeModel.decide({
      state: { task, reply },
      questions: { complete: ${use(api("Decision"))}.noul("Does the reply do all that the task asks?") },
    });
    return answers.complete.noul > 0.5
      ? ${verdict}.passed()
      : ${verdict}.failed({ reason: "Part of the task is not done." });
  }
}`;
    });

    if (!agent) {
      plan.notes.push(
        `${name.full} is not attached yet: ${workflow.name} has no agent. List ${declared.name} in an agent's \`judges\`.`,
      );
      return;
    }
    if (!hasIt(agent)) {
      const { options, use } = plan.optionsOf(agent.id);
      options.append("judges", use(declared), !!agent.judges);
    }
    plan.notes.push(`${name.full} is in the judges of ${agent.name}.`);
  },
};
