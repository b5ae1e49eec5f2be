// An A2A agent that is made with the official SDK alone.
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { json } from "node:stream/consumers";
import {
  AgentCard,
  formatSSEEvent,
  Message,
  SSE_HEADERS,
  Task,
  TaskArtifactUpdateEvent,
  TaskStatusUpdateEvent,
} from "@a2a-js/sdk";
import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import {
  AgentEvent,
  DefaultRequestHandler,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
} from "@a2a-js/sdk/server";
import { onTestFinished } from "vitest";
import { deferred } from "../runtime/components.js";

/** Listens on loopback until the test ends. */
export async function listening(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, server };
}

/**
 * `work` does a task, given its input and ways to report. `intercept` sees each request first, and returns true if it
 * has answered. `endpoint` is what the card names in place of the agent's own.
 */
export async function officialAgent(
  work,
  { streaming = true, isLegacy = false, endpoint = undefined, intercept = undefined } = {},
) {
  const cancelled = deferred<string>();
  const requests = [];
  const contexts = new Map();
  const statusOf = (taskId, state, text?) =>
    AgentEvent.statusUpdate(
      TaskStatusUpdateEvent.fromJSON({
        taskId,
        contextId: contexts.get(taskId),
        status: {
          state: `TASK_STATE_${state}`,
          message: text && { messageId: crypto.randomUUID(), role: "ROLE_AGENT", parts: [{ text }] },
        },
      }),
    );
  const executor = {
    async execute({ taskId, contextId, task, userMessage }, bus) {
      contexts.set(taskId, contextId);
      const input = userMessage.parts[0].content.value;
      if (input === "chat") {
        bus.publish(
          AgentEvent.message(
            Message.fromJSON({ messageId: "m", contextId, role: "ROLE_AGENT", parts: [{ text: "Hi" }] }),
          ),
        );
        return;
      }
      bus.publish(
        AgentEvent.task(
          task ?? Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_SUBMITTED" } }),
        ),
      );
      await work(input, {
        status: (state, text?) => bus.publish(statusOf(taskId, state, text)),
        artifact: (part, append = false) =>
          bus.publish(
            AgentEvent.artifactUpdate(
              TaskArtifactUpdateEvent.fromJSON({
                taskId,
                contextId,
                append,
                artifact: { artifactId: "a", parts: [part] },
              }),
            ),
          ),
      });
    },
    async cancelTask(taskId, bus) {
      bus.publish(statusOf(taskId, "CANCELED"));
      cancelled.resolve(taskId);
    },
  };

  const { url, server } = await listening(async (request, response) => {
    const body = request.method === "POST" ? await json(request) : undefined;
    requests.push({ method: body?.method ?? request.url, headers: request.headers });
    if (await intercept?.(request, response, body)) return;
    const answer = body
      ? await rpc.handle(body, new ServerCallContext({ requestedVersion: protocolVersion }))
      : served;
    if (!(Symbol.asyncIterator in answer))
      return void response.setHeader("content-type", "application/json").end(JSON.stringify(answer));
    try {
      for await (const event of answer) {
        if (!response.headersSent) response.writeHead(200, SSE_HEADERS);
        response.write(formatSSEEvent(event));
      }
      response.end();
    } catch (error) {
      response.end(
        JSON.stringify({
          jsonrpc: "2.0",
          id: body.id,
          error: JsonRpcTransportHandler.mapToJSONRPCError(error),
        }),
      );
    }
  });
  const protocolVersion = isLegacy ? "0.3" : "1.0";
  const about = {
    name: "official",
    description: "",
    version: "1",
    capabilities: { streaming },
    skills: [],
    defaultInputModes: [],
    defaultOutputModes: [],
  };
  const card = {
    ...about,
    supportedInterfaces: [{ url: endpoint ?? `${url}/rpc`, protocolBinding: "JSONRPC", protocolVersion }],
  };
  const served = isLegacy
    ? { ...about, url: `${url}/rpc`, protocolVersion: "0.3.0", preferredTransport: "JSONRPC" }
    : card;
  const handler = new DefaultRequestHandler(AgentCard.fromJSON(card), new InMemoryTaskStore(), executor);
  const rpc = isLegacy ? new LegacyJsonRpcTransportHandler(handler) : new JsonRpcTransportHandler(handler);
  return { url, server, requests, cancelled: cancelled.promise };
}
