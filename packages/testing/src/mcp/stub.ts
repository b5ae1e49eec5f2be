import { known, type McpServerPart } from "@agboss/core";
import { type AnyClass, type Connectable, CONNECTION, Links, partOf } from "@agboss/runtime";
import { misuse, shown } from "../misuse.js";
import { type AnyMcpServer, type DataOf, type McpReply, ToolScript } from "./tool-script.js";

/** What each of a server's tools answers. A tool that is left out may not be called. */
export type McpReplies<Server extends AnyMcpServer> = {
  readonly [Name in keyof Server["~tools"]]?: McpReply<
    DataOf<Server["~tools"][Name]["input"]>,
    DataOf<Server["~tools"][Name]["output"]>
  >;
};

/** What a stub was made from. In `overrides`, it scripts the container's own instance, which knows the calling step. */
export class Stubbing {
  constructor(
    readonly server: AnyClass,
    readonly replies: Readonly<Record<string, unknown>>,
  ) {}
}

const stubbings = new WeakMap<object, Stubbing>();

export function stubbingOf(stub: unknown): Stubbing | undefined {
  return stubbings.get(stub as object);
}

/**
 * An instance of the server that starts nothing, and validates by its DTOs. Pass it to a tool's constructor, or as
 * `override(Server, stub)` to `testTool` or `testWith`.
 */
export function mcpServerStub<Server extends AnyMcpServer>(
  server: AnyClass<Server>,
  replies: McpReplies<NoInfer<Server>> = {},
): Server {
  const scripts = scriptsOf(
    server,
    "mcpServerStub",
    (tool) => `Give mcpServerStub a reply for ${tool}.`,
    replies,
  );
  const links = new Links(server, [], { kinds: ["service"], label: "an @McpServer" });
  const stub = Reflect.construct(server, []) as Server & Connectable;
  stub[CONNECTION]({
    links,
    stepSignal: () => undefined,
    standInFor: () => (tool, args, call) => known(scripts[tool], "a tool's script").answer(args, call),
  });
  stubbings.set(stub, new Stubbing(server, replies));
  return stub;
}

export function serverPartOf(server: unknown, subject: string): McpServerPart {
  const part = partOf(server);
  if (part?.kind === "service" && part.mcp) return part.mcp;
  throw misuse(`${subject} takes an @McpServer class, and ${shown(server)} is not one.`);
}

/** A script for each tool that the server declares, with `replies` as their standing answers. */
export function scriptsOf(
  server: AnyClass,
  subject: string,
  advice: (tool: string) => string,
  replies: Stubbing["replies"] = {},
): Readonly<Record<string, ToolScript>> {
  const names = serverPartOf(server, subject).tools.map(({ name }) => name);
  const scripts = new Map(
    names.map((name) => [name, new ToolScript(`The tool ${name} of ${server.name}`, advice(name))]),
  );
  for (const [name, reply] of Object.entries(replies)) {
    const script = scripts.get(name);
    if (!script) {
      throw misuse(`${server.name} has no ${name} in its \`tools\`, which are: ${names.join(", ")}.`);
    }
    if (reply !== undefined) script.always(reply);
  }
  return Object.fromEntries(scripts);
}
