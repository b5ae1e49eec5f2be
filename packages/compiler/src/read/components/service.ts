import { builtInId, type ServicePart, type StrategyPart } from "@agboss/core";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { isAbstract, readDeps } from "../deps.js";
import { hookOf } from "./operations.js";
import { REMOTE_AGENTS } from "./remote-agent.js";

export function readService(context: ReadContext, decorated: Decorated): Component<ServicePart> {
  const reader = new ClassReader(context, decorated, { known: ["deps"] });
  const { ancestors } = decorated.ref;
  const role = reader.ancestorOfKind("channelRole");
  if (role && !isAbstract(decorated.declaration)) {
    const message = `${reader.className} extends the role ${role.name}, which only a @Channel implements.`;
    reader.report("component.bad-decorator", decorated.decorator.span, message, {
      fix: "Write `@Channel({ name, deps })` in place of @Injectable.",
    });
  }
  if (ancestors.includes(builtInId("McpServerClient")) && !isAbstract(decorated.declaration)) {
    const message = `${reader.className} extends McpServerClient, which only an @McpServer does.`;
    reader.report("component.bad-decorator", decorated.decorator.span, message, {
      fix: "Write `@McpServer({ name, transport, tools })` in place of @Injectable.",
    });
  }
  const remote = Object.values(REMOTE_AGENTS).find(({ base }) => ancestors.includes(builtInId(base)));
  if (remote && !isAbstract(decorated.declaration) && !reader.ancestorOfKind("service")) {
    const message = `${reader.className} extends ${remote.base}, which only an @${remote.decorator} does.`;
    reader.report("component.bad-decorator", decorated.decorator.span, message, {
      fix: `Write \`@${remote.decorator}({ name, url })\` in place of @Injectable.`,
    });
  }
  return reader.component({
    kind: "service",
    ...reader.identity(),
    deps: readDeps(reader),
    ancestors,
    ...hookOf(reader),
  });
}

export function readStrategy(context: ReadContext, decorated: Decorated): Component<StrategyPart> {
  const reader = new ClassReader(context, decorated, { known: ["deps"] });
  reader.requireMethod("extract", "state");
  return reader.component({ kind: "strategy", ...reader.identity(), deps: readDeps(reader) });
}
