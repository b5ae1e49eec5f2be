import type { ToolPart } from "@agboss/core";
import { CommandError, UsageError } from "../../failure.js";
import { named } from "../choose.js";
import type { Generator, Request } from "../generator.js";
import { api, apiType, type Export } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import type { Workflow } from "../survey.js";
import { chosenWorkflow, stepsOf } from "../wiring/placement.js";

export const channel: Generator = {
  kind: "channel",
  takes: ["tool"],
  run(request) {
    const { name, plan } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(name.className, `${workflow.folder}/channels/${name.file}`, name.full);
    plan.module([declared], (use) => {
      const options = optionLines({
        name: `"${name.full}"`,
        description: `"Asks for approval through ${name.words}"`,
      });
      const outcome = use(api("ChannelOutcome"));
      return `
@${use(api("Channel"))}(${options})
export class ${declared.name} implements ${use(apiType("ChannelHandler"))} {
  send(ask: ${use(apiType("ChannelAsk"))}): ${outcome} {
    // Tell the approver about ask.value.summary here. app.resume takes ask.thread and ask.pauseId.
    void ask;
    return ${outcome}.awaitReply();
  }
}`;
    });
    giveToTool(declared, workflow, request);
  },
};

function giveToTool(declared: Export, workflow: Workflow, { name, options, plan, survey }: Request): void {
  const [given, second] = options.tool ?? [];
  if (second !== undefined) {
    throw new UsageError("A new channel takes one --tool.", { fix: "Set `channel` on the others by hand." });
  }
  if (given === undefined) {
    plan.notes.push(`No tool was changed. One with \`channel: ${declared.name}\` waits for approval.`);
    return;
  }
  const tools = stepsOf(workflow, "agent")
    .map(({ component }) => survey.component(component).part)
    .flatMap((agent) => (agent.kind === "agent" ? agent.tools : []));
  const candidates = [...new Set(tools)]
    .filter((id) => survey.isOwn(id))
    .map((id) => survey.component(id).part)
    .filter((part): part is ToolPart => part.kind === "tool");
  const tool = named(candidates, "tool", given, `tool of ${workflow.name}`);
  if (tool.channel === undefined) {
    const { options: decorator, use } = plan.optionsOf(tool.id);
    decorator.add("channel", use(declared));
  } else if (tool.channel !== survey.declared(declared)?.part.id) {
    // To replace it could take an approval away from those who give it now.
    throw new CommandError(`${tool.name} has a channel already.`, {
      fix: "Leave --tool out, and change the tool's `channel` by hand.",
    });
  }
  plan.notes.push(`Calls of ${tool.name} now wait for approval, which ${name.full} asks for.`);
}
