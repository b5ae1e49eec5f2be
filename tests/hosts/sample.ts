import { TSCONFIG } from "../support/project.js";

export const tsconfigWith = (options: object, rest: object = {}) => ({
  ...TSCONFIG,
  compilerOptions: { ...TSCONFIG.compilerOptions, lib: ["es2023", "dom"], ...options },
  ...rest,
});

export const dtos = (limit = "MAX_LENGTH") => `import { Text } from "agboss/dto";
import { MAX_LENGTH } from "./options.js";
export class NameDto {
  @Text({ maxLength: ${limit} }) name!: string;
}
export class GreetingDto {
  @Text() text!: string;
}
`;

export const options = (maxLength: number) => `export const MAX_LENGTH = ${maxLength};\n`;

export const action = (body = "{ text: `Hello, ${person.value.name}` }") =>
  `import { Action, type ActionHandler, type InputOf, type OutputOf } from "agboss";
import { GreetingDto, NameDto } from "./dtos.js";
@Action({ name: "greet-action", description: "Greets", input: { person: NameDto }, output: GreetingDto })
export class GreetAction implements ActionHandler<GreetAction> {
  async execute({ person }: InputOf<GreetAction>): Promise<OutputOf<GreetAction>> {
    return ${body};
  }
}
`;

/**
 * A project in which each class's part depends on other files: a constant, DTOs, a prompt file and a barrel.
 * `main.ts` prints `Hello, Ada`.
 */
export const SAMPLE = {
  "tsconfig.json": tsconfigWith({}),
  "src/options.ts": options(10),
  "src/dtos.ts": dtos(),
  "src/greet.action.ts": action(),
  "src/chat.prompt.md": "Be brief.\n",
  "src/chat.agent.ts": `import { Agent } from "agboss";
@Agent({ name: "chat-agent", description: "Chats", promptUrls: ["./chat.prompt.md"], model: "scripted" })
export class ChatAgent {}
`,
  "src/ends.ts": `import { WorkflowFinish, WorkflowStart } from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { GreetingDto, NameDto } from "./dtos.js";
@WorkflowStart({ name: "greet-workflow-start", description: "A name", input: NameDto })
export class GreetStart {}
@WorkflowFinish({ name: "greet-workflow-finish", description: "A greeting", output: GreetingDto })
export class GreetFinish {}
@WorkflowStart({ name: "chat-workflow-start", description: "A question", input: WorkflowStartTextDto })
export class ChatStart {}
@WorkflowFinish({ name: "chat-workflow-finish", description: "An answer", output: WorkflowFinishTextDto })
export class ChatFinish {}
export interface Unused {}
`,
  "src/index.ts": `export * from "./dtos.js";
export * from "./greet.action.js";
export { ChatAgent } from "./chat.agent.js";
export { ChatFinish, ChatStart, GreetFinish, GreetStart, Unused } from "./ends.js";
`,
  "src/greet.workflow.ts": `import { start, Workflow } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { ChatAgent, ChatFinish, ChatStart, GreetAction, GreetFinish, GreetingDto, GreetStart, NameDto } from "./index.js";
@Workflow({
  name: "greet-workflow",
  version: "1.0.0",
  flow: [
    start(GreetStart).returns(NameDto).toAction(GreetAction).returns(GreetingDto).toFinish(GreetFinish),
    start(ChatStart).returns(WorkflowStartTextDto).toAgent(ChatAgent).toFinish(ChatFinish),
  ],
})
export class GreetWorkflow {}
`,
  "src/main.ts": `import { createApp } from "agboss";
import { GreetWorkflow } from "./greet.workflow.js";
import { GreetStart } from "./index.js";
async function main() {
  const app = await createApp(GreetWorkflow);
  const result = await app.execute(GreetStart, { name: "Ada" });
  console.log(result.output?.text);
}
main().catch((error: Error & { code: string }) => console.log(error.code, error.message));
`,
};

/** The sample, with its imports of its own files written another way. */
export function sampleImporting(specifierOf: (name: string) => string) {
  const rewritten = (text: string) =>
    text.replace(/from "\.\/(.*)\.js"/g, (_, name: string) => `from "${specifierOf(name)}"`);
  return Object.fromEntries(
    Object.entries(SAMPLE).map(([name, text]) => [name, typeof text === "string" ? rewritten(text) : text]),
  );
}

/** The files, moved into a folder. */
export function within<Content>(folder: string, files: Record<string, Content>) {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
}

export const PATHS = { paths: { "@/*": ["./src/*"] } };
export const BUNDLER = { module: "esnext", moduleResolution: "bundler", noEmit: true };
export const RUN = ["run", "greet-workflow-start", "--input", '{ "name": "Ada" }'];
export const PLUGINS = { plugins: [{ transform: "agboss/compiler/transformer", transformProgram: true }] };
