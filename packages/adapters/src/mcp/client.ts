import { type Connection, CONNECTION, type ConnectionHost, type DtoClass } from "@agboss/runtime";
import { DeclaredServer } from "./declared-server.js";
import { McpServerError } from "./errors.js";

export interface McpToolShapes {
  readonly input: DtoClass;
  /** `PlainTextDto` for a tool that answers only text. */
  readonly output: DtoClass;
}

export type McpTools = Readonly<Record<string, McpToolShapes>>;

type DataOf<Dto> = Dto extends DtoClass<infer Data> ? Data : never;

const servers = new WeakMap<object, DeclaredServer>();

/** The base of an `@McpServer`. Its type argument is `typeof` the decorator's `tools`. */
export abstract class McpServerClient<Tools extends McpTools> {
  /** Ties the class to its tools; no such property exists. */
  declare readonly "~tools": Tools;

  /**
   * Calls one of the server's tools, and validates both ways by its DTOs. It rejects with an `McpServerError`, or
   * with a `DtoValidationError` for the arguments. When `signal` or the calling step aborts, the server is told, and
   * the call rejects with the signal's reason.
   */
  async call<Name extends keyof Tools & string>(
    name: Name,
    args: DataOf<Tools[Name]["input"]>,
    signal?: AbortSignal,
  ): Promise<DataOf<Tools[Name]["output"]>> {
    const server = servers.get(this);
    if (server) return (await server.call(name, args, signal)) as DataOf<Tools[Name]["output"]>;
    throw new McpServerError(
      "mcp.not-connected",
      this.constructor.name,
      "is not connected. An app connects it after the constructors have run; a unit test uses mcpServerStub.",
    );
  }

  /** @internal */
  [CONNECTION](host: ConnectionHost): Connection {
    const server = new DeclaredServer(this.constructor, host);
    servers.set(this, server);
    return server;
  }
}
