import { setTimeout as sleep } from "node:timers/promises";
import { Role, type SendMessageRequest, type StreamResponse } from "@a2a-js/sdk";
import {
  type Client,
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "@a2a-js/sdk/client";
import { A2AError } from "@a2a-js/sdk/errors";
import { messageOf } from "@agboss/runtime";
import { quoting } from "../../mcp/quoting.js";
import { A2ARemoteError } from "../calls/errors.js";
import type { Exchange, Progress } from "../calls/transport.js";
import type { A2AEvent } from "../calls/types.js";
import { partsOf } from "../parts.js";
import type { A2AAddress, HeaderMap } from "./address.js";
import { TaskView } from "./task-view.js";

type Update = NonNullable<StreamResponse["payload"]>;

const FIRST_POLL_MS = 50;
const LONGEST_POLL_MS = 2000;
/** With the waits between them, seven seconds or more. */
const MAX_FAILED_POLLS = 8;

/** Carries one call over A2A: by a stream where there is one, and by asking for the task where not, or when it breaks. */
export async function* progressOf(address: A2AAddress, headers: HeaderMap, exchange: Exchange): Progress {
  exchange.quote = quoting({ transport: "http", url: address.cardUrl, headers });
  const view = new TaskView();
  const take = (update: Update): A2AEvent[] => {
    const events = view.take(update);
    if (view.taskId !== undefined) exchange.accepted(view.taskId);
    return events;
  };
  try {
    const [client, streams] = await connect(address, headers, exchange.signal);
    exchange.sending((id, signal) => client.cancelTask({ id, tenant: "", metadata: undefined }, { signal }));
    try {
      for await (const update of send(client, streams, exchange)) {
        const events = take(update);
        // The stream of an answer may begin with the task as it stood, still asking.
        const isAnswered = streams && exchange.taskId !== undefined && view.status.endsWith("-required");
        if (isAnswered && update.$case === "task") continue;
        yield* events;
        if (view.status !== "working" && update.$case !== "artifactUpdate") break;
      }
    } catch (error) {
      if (view.taskId === undefined) throw error;
      view.isWhole = false;
    }
    for (let reply = view.isWhole ? view.reply : undefined, round = 0; ; reply = view.reply, round++) {
      if (reply) return reply;
      if (view.taskId === undefined) throw new Error("The stream ended without an answer.");
      if (round > 0) await pause(round, exchange.signal);
      yield* take(await poll(client, view.taskId, exchange.signal));
    }
  } catch (error) {
    // The agent may have moved, or changed what it speaks.
    if (!exchange.signal.aborted) address.card = undefined;
    throw remoteErrorOf(error, address, exchange);
  }
}

async function connect(
  address: A2AAddress,
  headers: HeaderMap,
  signal: AbortSignal,
): Promise<[Client, streams: boolean]> {
  const options = { fetchImpl: address.fetchWith(headers, signal), legacyCompat: { enabled: true } };
  const cardResolver = new DefaultAgentCardResolver(options);
  const card = (address.card ??= await cardResolver.resolve(address.cardUrl.href, address.cardUrl.href));
  const all = card.supportedInterfaces as typeof card.supportedInterfaces | undefined;
  if (!Array.isArray(all)) throw new Error("Its card has no `supportedInterfaces`.");
  const near = all.filter(({ url }) => URL.canParse(url) && new URL(url).origin === address.cardUrl.origin);
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- The SDK declares plain options as classes.
  const transports = [new JsonRpcTransportFactory(options), new RestTransportFactory(options)];
  const usable = near.length > 0 ? { ...card, supportedInterfaces: near } : card;
  // The card is in the SDK's form by now, and must not be read as the wire's again.
  const factory = new ClientFactory({ transports, cardResolver: { resolve: () => Promise.resolve(usable) } });
  return [await factory.createFromAgentCard(usable), !!card.capabilities?.streaming];
}

async function* send(client: Client, streams: boolean, exchange: Exchange): AsyncGenerator<Update> {
  const { content, threadId, taskId, skill, signal } = exchange;
  const request: SendMessageRequest = {
    tenant: "",
    metadata: undefined,
    message: {
      messageId: crypto.randomUUID(),
      contextId: threadId ?? "",
      taskId: taskId ?? "",
      role: Role.ROLE_USER,
      parts: partsOf(content),
      metadata: skill === undefined ? undefined : { skill },
      extensions: [],
      referenceTaskIds: [],
    },
    // A new task's id is needed at once, to cancel it. An answer that returned at once might find its task still asking.
    configuration: {
      returnImmediately: !streams && taskId === undefined,
      acceptedOutputModes: [],
      taskPushNotificationConfig: undefined,
    },
  };
  for await (const { payload } of client.sendMessageStream(request, { signal })) if (payload) yield payload;
}

async function poll(client: Client, id: string, signal: AbortSignal): Promise<Update> {
  for (let failures = 0; ; failures++) {
    try {
      return { $case: "task", value: await client.getTask({ id, tenant: "", historyLength: 0 }, { signal }) };
    } catch (error) {
      const mayPass = error instanceof A2ARemoteError && error.code === "a2a.unavailable";
      if (!mayPass || failures === MAX_FAILED_POLLS) throw error;
      await pause(failures, signal);
    }
  }
}

function pause(round: number, signal: AbortSignal): Promise<void> {
  return sleep(Math.min(FIRST_POLL_MS * 2 ** round, LONGEST_POLL_MS), undefined, { signal });
}

function remoteErrorOf(error: unknown, { name }: A2AAddress, { quote }: Exchange): A2ARemoteError {
  if (error instanceof A2ARemoteError) return error;
  const refusal = [error, (error as Error | undefined)?.cause].find((one) => one instanceof A2AError);
  if (refusal) return new A2ARemoteError("a2a.refused", name, `refused the call: ${quote(refusal.message)}`);
  return new A2ARemoteError(
    "a2a.unavailable",
    name,
    `gave no answer that can be read: ${quote(messageOf(error))}`,
  );
}
