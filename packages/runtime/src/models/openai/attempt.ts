import { type Dispatcher, request } from "undici";
import { messageOf } from "../../errors/agboss-error.js";
import type { AssistantMessage, Usage } from "../chat-model.js";
import type { Endpoint } from "../endpoint.js";
import { connectionFailure, statusFailure } from "../http/classify.js";
import type { Failure } from "../http/failure.js";
import { ReplyReader } from "../http/reply-reader.js";
import type { Said } from "../http/protocol.js";
import { ReplyAssembly } from "./reply-assembly.js";
import { Watchdog } from "./watchdog.js";

const MAX_ERROR_BYTES = 64 * 1024;
/** After the last event, how long to wait for the response to end so that its connection can be reused. */
const LINGER_MS = 250;

export interface Transport {
  readonly endpoint: Endpoint;
  readonly dispatcher: Dispatcher;
  readonly timeoutMs: number;
  readonly maxResponseBytes: number;
}

export interface Success {
  readonly message: AssistantMessage;
  readonly usage: Usage;
}

/** One HTTP exchange. An abort ends it as a failure, which the caller tells apart by its signal. */
export async function attempt(
  transport: Transport,
  body: string,
  signal: AbortSignal,
): Promise<Success | Failure> {
  const watchdog = new Watchdog(signal, transport.timeoutMs);
  try {
    let response: Dispatcher.ResponseData;
    try {
      // While it is still connecting, undici does not act on an abort.
      response = await watchdog.race(send(transport, body, watchdog.signal));
    } catch (thrown) {
      if (watchdog.expired) return { ...timedOut(transport), usage: {} };
      return connectionFailure(thrown, transport.endpoint.local);
    }
    watchdog.progress();
    if (response.statusCode >= 300) {
      return statusFailure(response.statusCode, response.headers, await errorText(response.body));
    }
    const reader = new ReplyReader(new ReplyAssembly("compatible"));
    const result = await readReply(response.body, reader, watchdog, transport);
    if ("kind" in result) return { ...result, usage: reader.usage };
    return { message: { role: "assistant", ...result }, usage: reader.usage };
  } finally {
    watchdog.stop();
  }
}

function send(
  { endpoint, dispatcher }: Transport,
  body: string,
  signal: AbortSignal,
): Promise<Dispatcher.ResponseData> {
  return request(endpoint.url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "text/event-stream, application/json",
      "user-agent": "agboss",
      authorization: endpoint.authorization,
    },
    body,
    dispatcher,
    signal,
    // llama.cpp drops a connection after a stream without saying so, and a local one costs little.
    reset: endpoint.local,
  });
}

async function readReply(
  body: AsyncIterable<Uint8Array>,
  reader: ReplyReader<Said>,
  watchdog: Watchdog,
  transport: Transport,
): Promise<Said | Failure> {
  let size = 0;
  try {
    for await (const bytes of body) {
      size += bytes.length;
      if (size > transport.maxResponseBytes) {
        const what = `the reply is larger than ${transport.maxResponseBytes} bytes`;
        return { kind: "invalid-response", what, retryable: false };
      }
      reader.feed(bytes);
      if (reader.settled) watchdog.expireIn(LINGER_MS);
      else watchdog.progress();
    }
  } catch (thrown) {
    if (!reader.whole) {
      if (watchdog.expired) return timedOut(transport);
      return { kind: "network", what: "the reply was cut short", quote: messageOf(thrown), retryable: true };
    }
  }
  return reader.end();
}

async function errorText(body: AsyncIterable<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const bytes of body) {
      chunks.push(bytes);
      size += bytes.length;
      if (size > MAX_ERROR_BYTES) break;
    }
  } catch {
    // The status says enough, and half a body may end in half a secret.
    return "";
  }
  return Buffer.concat(chunks).toString();
}

function timedOut({ timeoutMs }: Transport): Failure {
  return { kind: "timeout", what: `the server sent nothing for ${timeoutMs / 1000} s`, retryable: true };
}
