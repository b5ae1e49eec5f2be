import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SendMessageRequest, Task } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startAgboss } from "../cli/agboss.js";
import { REPOSITORY, sharedProject } from "../support/project.js";

const EXAMPLE = join(REPOSITORY, "examples/refunds");
const REQUEST = { text: "Please refund A-1042" };

const project = sharedProject({ "tsconfig.json": readFileSync(join(EXAMPLE, "tsconfig.json")) });
let server: ReturnType<typeof startAgboss>;
let url: string;

beforeAll(async () => {
  cpSync(join(EXAMPLE, "src"), project.path("src"), { recursive: true });
  server = startAgboss({ cwd: project.directory }, "serve", "--port", "0");
  const [line] = await Promise.race([
    once(server.child.stdout, "data"),
    server.ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  url = /http\S+/.exec(line)[0];
});

afterAll(async () => {
  server.child.kill("SIGKILL");
  await server.ended;
  project.remove();
});

describe.for([
  { approved: true, text: 'Refunded: {"receipt":"R-A-1042"}' },
  { approved: false, text: "Nothing was refunded." },
])("the served example, whose model is scripted, with approved: $approved", ({ approved, text }) => {
  test("is driven by the official MCP client", async () => {
    const forms = [];
    const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
    client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
      forms.push(params.message);
      return { action: "accept", content: { approved } };
    });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`)));
    onTestFinished(() => client.close());

    const result = await client.callTool({ name: "refund-workflow-start", arguments: REQUEST });

    expect(forms).toEqual([expect.stringContaining('refund-tool {"orderId":"A-1042"}')]);
    expect(result.structuredContent).toMatchObject({ status: "finished", output: { text } });
  });

  test("is driven by the official A2A client", async () => {
    const client = await new ClientFactory().createFromUrl(url);
    const send = async (part, taskId?) => {
      const message = { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [part], taskId };
      return Task.toJSON((await client.sendMessage(SendMessageRequest.fromJSON({ message }))) as Task);
    };

    const asked = await send(REQUEST);
    expect(asked.status).toMatchObject({
      state: "TASK_STATE_INPUT_REQUIRED",
      message: { parts: [{}, { data: { tool: "refund-tool", args: { orderId: "A-1042" } } }] },
    });
    expect(await send({ data: { approved } }, asked.id)).toMatchObject({
      status: { state: "TASK_STATE_COMPLETED" },
      artifacts: [{ parts: [{ text }] }],
    });
  });
});
