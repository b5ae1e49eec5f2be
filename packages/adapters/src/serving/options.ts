// `agboss/mcp` exports these, and must compile without Node's types. So streams are given by their shape.
import type { AnyClass } from "@agboss/runtime";
import type { Principal } from "./principal.js";

export interface ServiceOptions {
  /** The starts to serve; all of the app's by default. */
  readonly starts?: readonly AnyClass[] | undefined;
  /** Hears of the failures that callers are not told the reason of. By default they go to stderr. */
  readonly onError?: ((error: unknown) => void) | undefined;
  /** Tells callers the message of what a step, a tool or a model provider failed with. Never its stack. */
  readonly exposeErrors?: boolean | undefined;
}

/** Over stdio there is one caller, the host, and no authentication. */
export interface StdioOptions {
  /** Who the host is. Without it, it sees only runs that have no owner. */
  readonly principal?: Principal | undefined;
  /** A readable stream of Node's: `process.stdin` by default. */
  readonly input?: (AsyncIterable<Uint8Array | string> & { read(): unknown; destroy(): unknown }) | undefined;
  /** A writable one: `process.stdout` by default, in which case other output goes to stderr from then on. */
  readonly output?:
    | {
        write(text: string, done: () => void): unknown;
        on(event: "error" | "close", listener: () => void): unknown;
      }
    | undefined;
  /** The most bytes in one line: 4 MiB by default. */
  readonly maxBytes?: number | undefined;
}
