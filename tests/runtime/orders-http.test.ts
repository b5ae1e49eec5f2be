import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { LLMock } from "@copilotkit/aimock";
import { build } from "agboss/compiler";
import { expect, it, onTestFinished } from "vitest";
import { REPOSITORY, tempProject } from "../support/project.js";

const EXAMPLE = join(REPOSITORY, "examples/orders");

// It ends only if the app leaves no timer or connection open.
const ASK = `
import { createApp } from "agboss";
import { ShopApplication } from "./dist/shop.application.js";
import { QuestionWorkflowStart } from "./dist/workflow-starts/question.workflow-start.js";

const app = await createApp(ShopApplication, { processEnv: JSON.parse(process.argv[2]) });
const ending = await app
  .execute(QuestionWorkflowStart, { text: "Where is order A-1042?" })
  .catch((error) => ({ ...error, message: error.message }));
await app.close();
console.log(JSON.stringify(ending));
`;

it("answers a question over HTTP, from the built example, with a scripted model server", async () => {
  const project = tempProject({
    "tsconfig.json": readFileSync(join(EXAMPLE, "tsconfig.json")),
    "ask.js": ASK,
  });
  cpSync(join(EXAMPLE, "src"), project.path("src"), { recursive: true });
  expect(build({ project: project.directory })).toMatchObject({ ok: true, diagnostics: [] });
  const ask = async (processEnv: object) => {
    const { stdout } = await promisify(execFile)(process.execPath, [
      project.path("ask.js"),
      JSON.stringify(processEnv),
    ]);
    return JSON.parse(stdout);
  };

  const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };
  const calling = (name: string, args: object) => ({
    toolCalls: [{ name, arguments: JSON.stringify(args) }],
    usage,
  });
  const server = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 5 });
  server.on({ toolName: "choose-route" }, calling("choose-route", { route: "support-agent" }));
  server.on({ hasToolResult: true }, { content: "Order A-1042 has shipped.", usage });
  server.on({ toolName: "find-order-tool" }, calling("find-order-tool", { orderId: "A-1042" }));
  await server.start();
  onTestFinished(() => server.stop());

  expect(await ask({ AGBOSS_MODEL_URL: `${server.url}/v1` })).toMatchObject({
    path: ["question-workflow-start", "question-router", "support-agent", "answer-workflow-finish"],
    output: { text: "Order A-1042 has shipped." },
    spend: { calls: 3, inputTokens: 300, outputTokens: 30, callsWithUnknownCost: 3 },
  });
  const last = server.getRequests().at(-1)?.body;
  expect(last).toMatchObject({ model: "moonshotai/kimi-k2.6", temperature: 0, stream: true });
  expect(last.messages.slice(1)).toMatchObject([
    { role: "user", content: "Where is order A-1042?" },
    { role: "assistant", tool_calls: [{ function: { name: "find-order-tool" } }] },
    { role: "tool", tool_call_id: last.messages[2].tool_calls[0].id, content: '{"status":"shipped"}' },
  ]);

  expect(await ask({})).toMatchObject({
    code: "step.router",
    message: expect.stringMatching(/Set OPENROUTER_API_KEY.*or set AGBOSS_MODEL_URL/),
    spend: { calls: 0 },
  });
});
