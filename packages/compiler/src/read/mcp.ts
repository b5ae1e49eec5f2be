import type { ComponentId, Injected, Provided } from "@agboss/core";
import type { ClassRef, Value } from "../model/value.js";
import type { ClassReader } from "./class-reader.js";

/** Reads a module's `mcp`. The container creates the servers too, so they join its providers. */
export function withServers(
  reader: ClassReader,
  listed: readonly Provided[],
): { providers: Provided[]; mcp?: ComponentId[] } {
  const list = reader.options.get("mcp");
  const providers = [...listed];
  const mcp: ComponentId[] = [];
  if (list) reader.spans.set("mcp", list.span);
  for (const item of list ? reader.structure.list(list, "`mcp`") : []) {
    const ref = serverIn(reader, item, "An entry of `mcp`");
    if (!ref || mcp.includes(ref.id)) continue;
    reader.spans.set(`providers.${providers.length}`, item.span);
    providers.push({ id: ref.id, name: ref.name, as: "class" });
    mcp.push(ref.id);
  }
  return { providers, ...(mcp.length > 0 && { mcp }) };
}

/** Reads the `server` of an `@McpTool`. */
export function readServerOption(reader: ClassReader, deps: readonly Injected[]): ComponentId | undefined {
  const value = reader.options.require("server");
  const ref = value && serverIn(reader, value, "`server`");
  if (!value || !ref) return undefined;
  const written = reader.options.get("deps");
  const isRead = written
    ? written.kind === "array" && written.items.length === deps.length
    : !reader.structure.failed;
  if (isRead && !deps.some(({ id }) => id === ref.id)) {
    reader.report(
      "mcp.server-not-injected",
      value.span,
      `${ref.name} is not in the \`deps\` of ${reader.className}.`,
    );
  }
  return ref.id;
}

function serverIn(
  { expect, context, report }: ClassReader,
  value: Value,
  what: string,
): ClassRef | undefined {
  const ref = expect.class(value, what)?.ref;
  if (!ref || context.acquaintance(ref)?.isMcpServer) return ref;
  report("component.wrong-kind", value.span, `${ref.name} is not an @McpServer.`, {
    fix: "Name a class with that decorator, or add it to this one.",
  });
  return undefined;
}
