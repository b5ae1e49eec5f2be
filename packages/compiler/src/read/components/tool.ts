import type { ComponentId, ToolPart } from "@agboss/core";
import ts from "typescript";
import type { Report } from "../../diagnostics/finding.js";
import { jsonSchemaOf } from "../../emit/json-schema.js";
import type { Component } from "../../model/component.js";
import type { Span } from "../../model/span.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { checkSettings } from "../settings.js";
import { spanOfNode } from "../symbols.js";

export const MAX_TOOL_NAME = 64;
export const ANSWER_PREFIX = "answer-";

export function readTool(context: ReadContext, decorated: Decorated): Component<ToolPart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "input", "output", "timeout", "maxResultSize", "deps"],
    unbuilt: ["channel"],
  });
  checkSettings(reader.options, reader.expect);
  const [input, output] = ["input", "output"].map((key) => {
    const value = reader.options.require(key);
    return value && reader.shapes.dto(value, `A tool's \`${key}\``)?.dto;
  });
  const run = reader.requireMethod("run", "input");
  if (run && input && output) checkSignature(reader, run, input, output);
  if (reader.method("needsApproval")) {
    reader.report("option.not-built", reader.nameSpan, "A tool's `needsApproval` is not supported yet.");
  }
  return reader.component({
    kind: "tool",
    ...reader.identity(),
    name: readName(reader),
    description: reader.text("description") ?? "",
    deps: readDeps(reader),
    input: input ?? "",
    output: output ?? "",
    parameters: input ? jsonSchemaOf(input, (id) => context.components.ofKind(id, "dto")?.part) : {},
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

function checkSignature(reader: ClassReader, run: ts.Symbol, input: ComponentId, output: ComponentId): void {
  const { checker, symbols } = reader.context;
  const [signature] = checker.getTypeOfSymbol(run).getCallSignatures();
  const [inputType, outputType] = [input, output].map((id) => {
    const symbol = symbols.symbolOf(id);
    return symbol && checker.getDeclaredTypeOfSymbol(symbol);
  });
  if (!signature || !inputType || !outputType) return;

  const name = run.valueDeclaration && ts.getNameOfDeclaration(run.valueDeclaration);
  const isOwn = name && run.valueDeclaration?.parent === reader.decorated.declaration;
  const report = (message: string): void => {
    reader.report("component.handler-mismatch", isOwn ? spanOfNode(name) : reader.nameSpan, message);
  };
  const show = (type: ts.Type): string => checker.typeToString(type);
  const takes = signature.parameters[0] && checker.getTypeOfSymbol(signature.parameters[0]);
  const returns = checker.getAwaitedType(signature.getReturnType());
  if (takes && !checker.isTypeAssignableTo(inputType, takes)) {
    report(`\`run\` takes ${show(takes)}, but the tool's \`input\` is ${show(inputType)}.`);
  } else if (returns && !checker.isTypeAssignableTo(returns, outputType)) {
    report(`\`run\` returns ${show(returns)}, but the tool's \`output\` is ${show(outputType)}.`);
  }
}
