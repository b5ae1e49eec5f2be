import type { Dispatcher } from "undici";
import request from "undici/lib/api/api-request.js";
import { messageOf } from "../../errors/agboss-error.js";
import { connectionFailure, statusFailure } from "./classify.js";
import type { Endpoint } from "./endpoint.js";
import { type Failure, invalidResponse } from "./failure.js";
import type { ReplyReader } from "./reply-reader.js";

const MAX_ERROR_BYTES = 64 * 1024;
/** A stream spends some 300 bytes on each token, so this is room for about 200,000. */
const MAX_RESPONSE_MIB = 64;
/** After the last event, how long to wait for the response to end so that its connection can be reused. */
const LINGER_MS = 250;

type Body = Dispatcher.ResponseData["body"];

export interface Sending {
  readonly endpoint: Endpoint;
  readonly dispatcher: Dispatcher;
  readonly body: string;
  /** The local hosts that have answered, and are not llama.cpp. */
  readonly reusable: Set<string>;
  /** The attempt's own: a listener stays on it. */
  readonly signal: AbortSignal;
  readonly onText: (text: string) => void;
}

/** One HTTP exchange. An abort ends it as a failure, which the caller tells apart by its signal. */
export async function attempt<Reply extends object>(
  sending: Sending,
  reader: ReplyReader<Reply>,
): Promise<Reply | Failure> {
  let response: Dispatcher.ResponseData;
  try {
    response = await send(sending);
  } catch (thrown) {
    return connectionFailure(thrown, sending.endpoint.local);
  }
  if (sending.endpoint.local && response.headers.server !== "llama.cpp") {
    sending.reusable.add(sending.endpoint.host);
  }
  if (response.statusCode >= 300) {
    return statusFailure(response.statusCode, response.headers, await errorText(response.body));
  }
  const result = await readReply(response.body, reader, sending.onText);
  return "kind" in result ? { ...result, usage: reader.usage } : result;
}

function send({ endpoint, dispatcher, body, signal, reusable }: Sending): Promise<Dispatcher.ResponseData> {
  return new Promise((resolve, reject) => {
    // While it is still connecting, undici does not act on an abort.
    signal.addEventListener("abort", () => reject(new Error("aborted")), { once: true });
    request
      .call(dispatcher, {
        origin: endpoint.origin,
        path: endpoint.path,
        method: "POST",
        headers: endpoint.headers,
        body,
        signal,
        // llama.cpp drops a connection after a stream without saying so.
        reset: endpoint.local && !reusable.has(endpoint.host),
      })
      .then(resolve, reject);
  });
}

async function readReply<Reply>(
  body: Body,
  reader: ReplyReader<Reply>,
  onText: Sending["onText"],
): Promise<Reply | Failure> {
  let size = 0;
  let linger: NodeJS.Timeout | undefined;
  try {
    for await (const bytes of chunksOf(body)) {
      if (typeof bytes === "string") {
        if (reader.whole) break;
        return { kind: "network", what: "the reply was cut short", quote: bytes, retryable: true };
      }
      size += bytes.length;
      if (size > MAX_RESPONSE_MIB * 2 ** 20) {
        return invalidResponse(`the reply is larger than ${MAX_RESPONSE_MIB} MiB`);
      }
      reader.feed(bytes);
      // Any byte is a sign of life.
      onText("");
      for (const text of reader.takeText()) if (text !== "") onText(text);
      if (reader.settled) linger ??= setTimeout(() => body.destroy(), LINGER_MS);
    }
  } finally {
    clearTimeout(linger);
  }
  const result = reader.end();
  for (const text of reader.takeText()) if (text !== "") onText(text);
  return result;
}

/** The bytes and then, if the connection broke, why. */
async function* chunksOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array | string> {
  try {
    yield* body;
  } catch (thrown) {
    yield messageOf(thrown);
  }
}

async function errorText(body: Body): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const bytes of chunksOf(body)) {
    // The status says enough, and half a body may end in half a secret.
    if (typeof bytes === "string") return "";
    chunks.push(bytes);
    size += bytes.length;
    if (size > MAX_ERROR_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}
