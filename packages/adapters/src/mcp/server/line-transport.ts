import type { Readable } from "node:stream";
import {
  DEFAULT_MAX_BYTES,
  idOf,
  idOfUnread,
  isBlank,
  JsonError,
  type Line,
  linesOf,
  LineWriter,
  parseJson,
  tooLarge,
} from "@agboss/agentcompose";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ErrorCode, type JSONRPCMessage, JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Streams } from "../../serving/index.js";

/** The SDK's stdio transport closes on a long line, is silent on a malformed one, and shares stdout with `console.log`. */
export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  private readonly input: Readable;
  private readonly writer: LineWriter;
  private readonly maxBytes: number;
  private written: Promise<void> | undefined;

  /** `onEnd` is called when no more input will come. */
  constructor(
    { input = process.stdin, output = process.stdout, maxBytes = DEFAULT_MAX_BYTES }: Streams,
    private readonly onEnd: () => void,
  ) {
    this.input = input;
    this.maxBytes = maxBytes;
    this.writer = new LineWriter(output, () => input.destroy());
  }

  start(): Promise<void> {
    // An input that breaks has ended.
    this.read().then(this.onEnd, this.onEnd);
    return Promise.resolve();
  }

  send(message: object): Promise<void> {
    return (this.written = this.writer.send(message));
  }

  async close(): Promise<void> {
    this.input.destroy();
    await this.written;
    this.onclose?.();
  }

  private async read(): Promise<void> {
    for await (const line of linesOf(this.input, this.maxBytes)) if (!isBlank(line)) await this.take(line);
  }

  private async take(line: Line): Promise<void> {
    try {
      if (line.isTooLong) throw tooLarge(this.maxBytes);
      const json = parseJson(line.bytes);
      const { data } = JSONRPCMessageSchema.safeParse(json);
      if (data) this.onmessage?.(data);
      else {
        await this.refuse(idOf(json), ErrorCode.InvalidRequest, "The line is not one JSON-RPC 2.0 message.");
      }
    } catch (error) {
      if (!(error instanceof JsonError)) throw error;
      const code = error.reason === "malformed" ? ErrorCode.ParseError : ErrorCode.InvalidRequest;
      await this.refuse(idOfUnread(line, error), code, error.message);
    }
  }

  /** MCP has no null id: an error that answers no known request has none. */
  private refuse(id: string | number | null, code: number, message: string): Promise<void> {
    return this.send({ jsonrpc: "2.0", id: id ?? undefined, error: { code, message } });
  }
}
