/** The smallest project that runs: `<name>-workflow-start` takes `{ name? }` and answers with a greeting. */
export function greetingWorkflow(name = "Greet", answer = "`Hello, ${person.value.name}!`") {
  const id = name.toLowerCase();
  return `import { Action, type ActionHandler, type InputOf, type OutputOf } from "agboss";
import { start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { Text, WorkflowFinishTextDto } from "agboss/dto";

export class ${name}Dto {
  @Text({ default: "world" })
  name!: string;
}

@WorkflowStart({ name: "${id}-workflow-start", description: "A person", input: ${name}Dto })
export class ${name}WorkflowStart {}

@Action({ name: "${id}-action", description: "Greets", input: { person: ${name}Dto }, output: WorkflowFinishTextDto })
export class ${name}Action implements ActionHandler<${name}Action> {
  execute({ person }: InputOf<${name}Action>): OutputOf<${name}Action> {
    return { text: ${answer} };
  }
}

@WorkflowFinish({ name: "${id}-workflow-finish", description: "A greeting", output: WorkflowFinishTextDto })
export class ${name}WorkflowFinish {}

@Workflow({
  name: "${id}-workflow",
  version: "1.0.0",
  flow: [
    start(${name}WorkflowStart)
      .returns(${name}Dto)
      .toAction(${name}Action)
      .returns(WorkflowFinishTextDto)
      .toFinish(${name}WorkflowFinish),
  ],
})
export class ${name}Workflow {}
`;
}
