import { type ComponentId, jsonSchemaOf, type ToolPart } from "@agboss/core";
import ts from "typescript";
import type { Report } from "../../diagnostics/finding.js";
import { toolSchemas } from "../../emit/tool-schemas.js";
import { STANDARD_CHANNELS } from "../../model/built-ins.js";
import type { Component } from "../../model/component.js";
import type { Span } from "../../model/span.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { readServerOption } from "../mcp.js";
import { checkSettings } from "../settings.js";
import { spanOfNode } from "../symbols.js";

export const MAX_TOOL_NAME = 64;
export const ANSWER_PREFIX = "answer-";

export function readTool(context: ReadContext, decorated: Decorated): Component<ToolPart> {
  const isMcp = decorated.decorator.name === "McpTool";
  const reader = new ClassReader(context, decorated, {
    known: [
      "name",
      "description",
      "input",
      "output",
      "timeout",
      "maxResultSize",
      "channel",
      "expiresAfter",
      "deps",
      ...(isMcp ? ["server"] : []),
    ],
  });
  checkSettings(reader.options, reader.expect);
  const [input, output] = ["input", "output"].map((key) => {
    const value = reader.options.require(key);
    return value && reader.shapes.dto(value, `A tool's \`${key}\``)?.dto;
  });
  reader.requireMethod("run", "input");
  if (input && output) checkSignatures(reader, input, output);
  const channel = readChannelOption(reader);
  const deps = readDeps(reader);
  const server = isMcp && readServerOption(reader, deps);
  return reader.component({
    kind: "tool",
    ...reader.identity(),
    name: readName(reader),
    description: reader.text("description") ?? "",
    deps,
    input: input ?? "",
    output: output ?? "",
    ...toolSchemas(input ? jsonSchemaOf(input, (id) => context.components.ofKind(id, "dto")?.part) : {}),
    ...(channel && { channel }),
    ...(server && { server }),
  });
}

function readName(reader: ClassReader): string {
  const name = reader.text("name");
  if (name === undefined) return reader.className;
  checkToolName(name, reader.spanOf("name"), reader.report);
  return name;
}

export function checkToolName(name: string, span: Span, report: Report): void {
  if (!/^[\w-]+$/.test(name) || name.startsWith(ANSWER_PREFIX)) {
    report("tool.name-invalid", span, `${JSON.stringify(name)} cannot be a tool's name.`);
  } else if (name.length > MAX_TOOL_NAME) {
    report(
      "tool.name-too-long",
      span,
      `This name has ${name.length} characters; the most is ${MAX_TOOL_NAME}.`,
    );
  }
}

function readChannelOption(reader: ClassReader): ComponentId | undefined {
  const { options, expect, context, report } = reader;
  const value = options.get("channel");
  if (!value) {
    if (options.hasUnknownKey) return undefined;
    const fix = "Add a `channel`, such as TerminalUserChannel.";
    if (options.get("expiresAfter")) {
      const message = "`expiresAfter` has no effect without a `channel`: no call waits for approval.";
      report("option.no-effect", options.keySpan("expiresAfter"), message, { fix });
    }
    reader.forbidMethod("needsApproval", "without a `channel`, so every call would run unapproved", fix);
    return undefined;
  }
  const ref = expect.class(value, "`channel`")?.ref;
  if (!ref) return undefined;
  reader.spans.set("channel", value.span);
  const kind = context.acquaintance(ref)?.kind;
  if (kind === "channel" || kind === "channelRole" || STANDARD_CHANNELS.includes(ref.id)) return ref.id;
  report("component.wrong-kind", value.span, `${ref.name} is neither a @Channel nor a @ChannelRole.`, {
    fix: "Name a class with one of those decorators, or one of agboss's channels, such as TerminalUserChannel.",
  });
  return undefined;
}

function checkSignatures(reader: ClassReader, input: ComponentId, output: ComponentId): void {
  const { checker, symbols } = reader.context;
  const [inputType, outputType] = [input, output].map((id) => {
    const symbol = symbols.symbolOf(id);
    return symbol && checker.getDeclaredTypeOfSymbol(symbol);
  });
  if (!inputType || !outputType) return;
  const show = (type: ts.Type): string => checker.typeToString(type);

  const check = (handler: string, result: ts.Type, expectation: string): void => {
    const method = reader.method(handler);
    const [signature] = method ? checker.getTypeOfSymbol(method).getCallSignatures() : [];
    if (!method || !signature) return;
    const name = ts.getNameOfDeclaration(method.valueDeclaration);
    const isOwn = name && method.valueDeclaration?.parent === reader.decorated.declaration;
    const report = (fault: string): void => {
      const span = isOwn ? spanOfNode(name) : reader.nameSpan;
      reader.report("component.handler-mismatch", span, `\`${handler}\` ${fault}.`);
    };
    const takes = signature.parameters[0] && checker.getTypeOfSymbol(signature.parameters[0]);
    const returns = checker.getAwaitedType(signature.getReturnType());
    if (takes && !checker.isTypeAssignableTo(inputType, takes)) {
      report(`takes ${show(takes)}, but the tool's \`input\` is ${show(inputType)}`);
    } else if (returns && !checker.isTypeAssignableTo(returns, result)) {
      report(`returns ${show(returns)}, but ${expectation}`);
    }
  };
  check("run", outputType, `the tool's \`output\` is ${show(outputType)}`);
  check("needsApproval", checker.getBooleanType(), "has to return a boolean, or a promise of one");
}
