import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";

/**
 * What became of a message that got no answer:
 * - `unsent`: the session is over, and the server certainly did not act on the message;
 * - `refused`: the server turned it away, and would again;
 * - `unknown`: the server may have acted on it.
 */
export type Delivery = "unsent" | "refused" | "unknown";

/** What our transports reject with. Its message completes "The MCP server … :". */
export class DeliveryError extends Error {
  constructor(
    readonly delivery: Delivery,
    message: string,
  ) {
    super(message);
  }
}

export interface ServerTransport extends Transport {
  /** Why the other side is gone, if it is and that is known. */
  readonly ending?: string | undefined;
  /** The last of what the server has logged. */
  readonly log?: string;
}
