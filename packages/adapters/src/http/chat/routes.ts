import type { SseFrame } from "@agboss/agentcompose";
import { AgbossError, type Answer, type Pause } from "@agboss/runtime";
import { answerFrom, type Client, startFrom, type WorkflowService } from "../../serving/index.js";
import type { Protocol, RouteContext } from "../protocol.js";
import { queryOf } from "../json/requests.js";
import { framesResponse, runHeaders } from "../json/responses.js";
import { type ChatRequest, chatRequestOf } from "./chat-request.js";
import { chunksOf } from "./ui-stream.js";

/** A run, and where its news begin. */
interface Place {
  readonly executionId: string;
  readonly after?: string | undefined;
}

/** What the AI SDK's `DefaultChatTransport` calls. A chat is a thread. */
export const chatProtocol: Protocol = ({ service }) => ({
  routes: [
    {
      method: "POST",
      path: "/chat",
      async handle(request, context) {
        const place = await takeTurn(service, context.client, chatRequestOf(await context.readJson()));
        return streamOf(service, request, context, place);
      },
    },
    {
      method: "GET",
      path: "/chat/{thread}/stream",
      async handle(request, context) {
        const { client, params } = context;
        const { thread = "" } = params;
        const executionId = await (queryOf(request, "include") === "ended"
          ? service.latestOn(client, thread).catch(unlessUnknown)
          : service.activeOn(client, thread));
        if (executionId !== undefined) return streamOf(service, request, context, { executionId });
        return new Response(null, { status: 204, headers: { "cache-control": "no-store" } });
      },
    },
  ],
});

function unlessUnknown(error: unknown): undefined {
  if ((error as AgbossError).code !== "run.unknown-thread") throw error;
  return undefined;
}

async function takeTurn(service: WorkflowService, client: Client, chat: ChatRequest): Promise<Place> {
  const { thread } = chat;
  const executionId = await service.activeOn(client, thread);
  const pauses = executionId === undefined ? [] : (await service.status(client, executionId)).pauses;
  const [first, ...more] = answersTo(service, pauses, chat);
  if (executionId !== undefined && first) {
    const { cursor } = await service.answer(client, executionId, first);
    for (const answer of more) await service.answer(client, executionId, answer);
    return { executionId, after: cursor };
  }
  if ("decisions" in chat) {
    throw new AgbossError("run.not-paused", "The chat waits for none of the approvals in this message.");
  }
  return service.begin(client, { ...startFrom(service.offer, chat.start, chat.content), thread });
}

/** A message answers the oldest question. Words never decide an approval here. */
function answersTo({ offer }: WorkflowService, pauses: readonly Pause[], chat: ChatRequest): Answer[] {
  const own = pauses.filter(({ pauseId }) => pauseId !== undefined);
  if ("decisions" in chat) {
    return chat.decisions.filter((decision) => own.some(({ pauseId }) => pauseId === decision.pauseId));
  }
  const question = own.find(({ kind }) => kind === "question");
  return question && !chat.isRetry ? [answerFrom(offer, question, chat.content)] : [];
}

async function streamOf(
  service: WorkflowService,
  request: Request,
  { client, baseUrl }: RouteContext,
  { executionId, after }: Place,
): Promise<Response> {
  const events = await service.events(client, executionId, { after, until: "rest" });
  async function* frames(): AsyncGenerator<SseFrame> {
    for await (const chunk of chunksOf(events, (error) => service.problemOf(error).message)) {
      yield { data: JSON.stringify(chunk) };
    }
    yield { data: "[DONE]" };
  }
  const headers = { ...runHeaders(baseUrl, executionId), "x-vercel-ai-ui-message-stream": "v1" };
  return framesResponse(frames(), events, request.signal, headers);
}
