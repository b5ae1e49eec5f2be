export interface JsonLimits {
  /** The most bytes in one message: 4 MiB by default. */
  readonly maxBytes?: number | undefined;
  /** How deeply arrays and objects may nest in one message: 64 by default. */
  readonly maxDepth?: number | undefined;
}

export const DEFAULT_MAX_BYTES = 4 * 1024 * 1024;
const DEFAULT_MAX_DEPTH = 64;

const STATUSES = { "media-type": 415, "too-large": 413, "too-deep": 400, malformed: 400 } as const;

/** A message that cannot be read. Its text is fit for the sender, and quotes nothing of what was sent. */
export class JsonError extends Error {
  override readonly name = "JsonError";
  /** The HTTP status that answers it. */
  readonly status: number;

  constructor(
    readonly reason: keyof typeof STATUSES,
    message: string,
  ) {
    super(message);
    this.status = STATUSES[reason];
  }
}

export const tooLarge = (maxBytes: number): JsonError =>
  new JsonError("too-large", `The message is larger than the limit of ${maxBytes} bytes.`);

/**
 * Reads a body of type `application/json`, and stops as soon as it is too large. An empty body, of any type, gives
 * `undefined`. Throws a `JsonError`.
 */
export async function readJsonBody(message: Request | Response, limits: JsonLimits = {}): Promise<unknown> {
  const { maxBytes = DEFAULT_MAX_BYTES, maxDepth } = limits;
  if (Number(message.headers.get("content-length")) > maxBytes) throw tooLarge(maxBytes);

  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (message.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  if (size === 0) return undefined;
  // A web page can post any other type without asking first.
  if (!/^application\/([\w.-]+\+)?json\s*(;|$)/i.test(message.headers.get("content-type") ?? "")) {
    throw new JsonError("media-type", "The body must be sent with `Content-Type: application/json`.");
  }
  return parseJson(Buffer.concat(chunks, size), maxDepth);
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Parses UTF-8, with or without a BOM. Throws a `JsonError`. */
export function parseJson(bytes: Uint8Array, maxDepth = DEFAULT_MAX_DEPTH): unknown {
  if (nestsDeeperThan(maxDepth, bytes)) {
    throw new JsonError("too-deep", `The message nests more than ${maxDepth} levels deep.`);
  }
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch (error) {
    const format = error instanceof SyntaxError ? "JSON" : "UTF-8";
    throw new JsonError("malformed", `The message is not valid ${format}.`);
  }
}

const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

function nestsDeeperThan(maxDepth: number, bytes: Uint8Array): boolean {
  let depth = 0;
  let isInString = false;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) index += byte === BACKSLASH ? 1 : 0;
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
    else if ((byte === OPEN_ARRAY || byte === OPEN_OBJECT) && ++depth > maxDepth) return true;
  }
  return false;
}
