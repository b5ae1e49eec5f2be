import { DEFAULT_MODEL } from "../../generate/default-model.js";
import { pascalCase } from "../../generate/name.js";

/** A new project's `src`, by path. */
export function sourceFiles(name: string): Record<string, string> {
  const stem = name.replace(/[_.]/g, "-");
  const application = `${pascalCase(stem)}Application`;
  return {
    [`src/${stem}.application.ts`]: `import { Application } from "agboss";
import { ChatWorkflow } from "./chat.workflow.js";

@Application({
  name: "${name}",
  version: "0.1.0",
  workflows: [ChatWorkflow],
})
export class ${application} {}
`,

    "src/chat.workflow.ts": `import { action, route, start, Workflow } from "agboss";
import { NoInputDto, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { WelcomeAction } from "./actions/welcome.action.js";
import { AssistantAgent } from "./agents/assistant.agent.js";
import { MainRouter } from "./routers/main.router.js";
import { ChatWorkflowFinish } from "./workflow-finishes/chat.workflow-finish.js";
import { ChatWorkflowStart } from "./workflow-starts/chat.workflow-start.js";
import { HelloWorkflowStart } from "./workflow-starts/hello.workflow-start.js";

@Workflow({
  name: "chat-workflow",
  version: "1.0.0",
  flow: [
    start(ChatWorkflowStart)
      .returns(WorkflowStartTextDto)
      .toRouter(MainRouter)
      .chooseOne(
        route(AssistantAgent).toFinish(ChatWorkflowFinish),
        route(WelcomeAction), // continued below
      ),

    // This start reaches the finish without a model. \`npm start\` runs it.
    start(HelloWorkflowStart).returns(NoInputDto).toAction(WelcomeAction),

    action(WelcomeAction).returns(WorkflowFinishTextDto).toFinish(ChatWorkflowFinish),
  ],
  defaults: { router: { model: "${DEFAULT_MODEL}" } },
})
export class ChatWorkflow {}
`,

    "src/chat.workflow.test.ts": `import { callTool, replyWith, routeTo, testWith } from "agboss/testing";
import { expect } from "vitest";
import { AssistantAgent } from "./agents/assistant.agent.js";
import { ${application} } from "./${stem}.application.js";
import { MainRouter } from "./routers/main.router.js";
import { CountWords } from "./tools/count-words.tool.js";
import { ChatWorkflowFinish } from "./workflow-finishes/chat.workflow-finish.js";
import { ChatWorkflowStart } from "./workflow-starts/chat.workflow-start.js";
import { HelloWorkflowStart } from "./workflow-starts/hello.workflow-start.js";

// The models are scripted, so these tests need no key.
const test = testWith(${application});

test("the assistant answers a question with its tool", async ({ app, mockLlm }) => {
  mockLlm(MainRouter).thenReturn(routeTo(AssistantAgent));
  mockLlm(AssistantAgent).thenReturn(callTool(CountWords, { text: "to be" }), replyWith("Two."));

  const result = await app.execute(ChatWorkflowStart, { text: "How many words are in: to be" });

  expect(result).toFinishWith(ChatWorkflowFinish, { text: "Two." });
  expect(mockLlm(AssistantAgent)).toHaveCalledTools([CountWords]);
});

test("the welcome needs no model", async ({ app }) => {
  const result = await app.execute(HelloWorkflowStart, {});

  expect(result).toFinishWith(ChatWorkflowFinish, { text: "Hello! Ask me a question." });
});
`,

    "src/workflow-starts/chat.workflow-start.ts": `import { WorkflowStart } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";

@WorkflowStart({
  name: "chat-workflow-start",
  description: "A message from the user",
  input: WorkflowStartTextDto,
})
export class ChatWorkflowStart {}
`,

    "src/workflow-starts/hello.workflow-start.ts": `import { WorkflowStart } from "agboss";
import { NoInputDto } from "agboss/dto";

@WorkflowStart({
  name: "hello-workflow-start",
  description: "The user opens the chat",
  input: NoInputDto,
})
export class HelloWorkflowStart {}
`,

    "src/routers/main.router.ts": `import { Router } from "agboss";
import { WelcomeAction } from "../actions/welcome.action.js";
import { AssistantAgent } from "../agents/assistant.agent.js";

@Router({
  name: "main-router",
  description: "Hands a message to whoever can answer it",
  prompt: "You sort the messages of a chat.",
  routes: [
    { target: WelcomeAction, prompt: "The message is only a greeting." },
    { target: AssistantAgent, prompt: "The message is a question that no other route covers." },
  ],
})
export class MainRouter {}
`,

    "src/agents/assistant.agent.ts": `import { Agent } from "agboss";
import { CountWords } from "../tools/count-words.tool.js";

@Agent({
  name: "assistant-agent",
  description: "Answers general questions",
  promptUrls: ["./assistant.prompt.md"],
  model: "${DEFAULT_MODEL}",
  tools: [CountWords],
})
export class AssistantAgent {}
`,

    "src/agents/assistant.prompt.md": `You answer the user's questions in a sentence or two.

To count words, use your tool instead of counting them yourself.
`,

    "src/tools/count-words.dto.ts": `import { Integer, Text } from "agboss/dto";

export class WordCountQuery {
  @Text({ prompt: "the text whose words to count" })
  text!: string;
}

export class WordCount {
  @Integer({ min: 0 })
  words!: number;
}
`,

    "src/tools/count-words.tool.ts": `import { Tool, type ToolHandler } from "agboss";
import { WordCount, WordCountQuery } from "./count-words.dto.js";

@Tool({
  name: "count-words-tool",
  description: "Counts the words of a text",
  input: WordCountQuery,
  output: WordCount,
})
export class CountWords implements ToolHandler<WordCountQuery, WordCount> {
  run({ text }: WordCountQuery): WordCount {
    return { words: text.match(/\\S+/g)?.length ?? 0 };
  }
}
`,

    "src/actions/welcome.action.ts": `import { Action, type ActionHandler, type OutputOf } from "agboss";
import { WorkflowFinishTextDto } from "agboss/dto";

@Action({
  name: "welcome-action",
  description: "Greets the user",
  output: WorkflowFinishTextDto,
})
export class WelcomeAction implements ActionHandler<WelcomeAction> {
  execute(): OutputOf<WelcomeAction> {
    return { text: "Hello! Ask me a question." };
  }
}
`,

    "src/workflow-finishes/chat.workflow-finish.ts": `import { WorkflowFinish } from "agboss";
import { WorkflowFinishTextDto } from "agboss/dto";

@WorkflowFinish({
  name: "chat-workflow-finish",
  description: "The answer",
  output: WorkflowFinishTextDto,
})
export class ChatWorkflowFinish {}
`,
  };
}
