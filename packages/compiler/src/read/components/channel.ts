import { builtInId, type ChannelPart, type ChannelRolePart, type ComponentId } from "@agboss/core";
import ts from "typescript";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { isAbstract, readDeps } from "../deps.js";
import { spanOfNode } from "../symbols.js";

const CHANNEL_OF = builtInId("ChannelOf");

export function readChannel(context: ReadContext, decorated: Decorated): Component<ChannelPart> {
  const reader = new ClassReader(context, decorated, { known: ["name", "description", "deps"] });
  const role = reader.ancestorOfKind("channelRole");
  reader.requireMethod("send", `ask: ChannelAsk${role ? `<${role.name}>` : ""}`);
  return reader.component({
    kind: "channel",
    ...reader.identity(),
    ...reader.named(),
    deps: readDeps(reader),
    ancestors: decorated.ref.ancestors,
    ...(role && { role: role.id }),
  });
}

export function readChannelRole(context: ReadContext, decorated: Decorated): Component<ChannelRolePart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "approves", "answeredBy", "replyInterpreter"],
  });
  const { options } = reader;
  checkRoleClass(reader);
  const approves = options.require("approves");
  const answeredBy = options.require("answeredBy") && options.oneOf("answeredBy", ["threadOwner", "channel"]);
  const replyInterpreter = readInterpreterOption(reader);
  return reader.component({
    kind: "channelRole",
    ...reader.identity(),
    ...reader.named(),
    deps: [],
    approves: (approves && reader.shapes.dto(approves, "`approves`")?.dto) ?? "",
    answeredBy: answeredBy ?? "channel",
    ...(replyInterpreter && { replyInterpreter }),
  });
}

function checkRoleClass(reader: ClassReader): void {
  const { className, structure, nameSpan, decorated, context } = reader;
  const { declaration, ref } = decorated;
  const fix = `Declare it as \`abstract class ${className} extends ChannelOf<${className}>\`.`;
  const report = (fault: string, span = nameSpan): void =>
    structure.report("channel.invalid-role", span, `${className} is a channel role, but ${fault}.`, { fix });

  const other = reader.ancestorOfKind("channelRole");
  if (other) return report(`extends the role ${other.name}`);
  if (!ref.ancestors.includes(CHANNEL_OF)) return report("does not extend ChannelOf");
  if (!isAbstract(declaration)) return report("is not abstract");
  if (declaration.typeParameters) return report("has type parameters");
  const base = declaration.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
  const self = ref.ancestors[0] === CHANNEL_OF ? base?.types[0]?.typeArguments?.[0] : undefined;
  if (self && context.checker.getTypeFromTypeNode(self).getSymbol() !== context.symbols.symbolOf(ref.id)) {
    report(`gives ChannelOf the type ${self.getText()}`, spanOfNode(self));
  }
}

function readInterpreterOption({
  options,
  expect,
  context,
  report,
  spans,
}: ClassReader): ComponentId | undefined {
  const value = options.get("replyInterpreter");
  const ref = value && expect.class(value, "`replyInterpreter`")?.ref;
  if (!value || !ref) return undefined;
  spans.set("replyInterpreter", value.span);
  if (context.acquaintance(ref)?.kind === "replyInterpreter") return ref.id;
  report("component.wrong-kind", value.span, `${ref.name} is not a @ReplyInterpreter.`, {
    fix: "Name a class with that decorator, or add it to this one.",
  });
  return undefined;
}
