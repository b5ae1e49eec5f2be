import type { Criterion, Shape } from "@agboss/core";
import ts from "typescript";
import { FINISH_TEXT } from "../../model/shapes.js";
import type { Source } from "../source.js";
import { spanOfNode } from "../symbols.js";

/** Holds each `@OnAnswer` method against what its class answers. Every component has to be read first. */
export function checkAnswerMethods(source: Source): void {
  const { checker, components, symbols, findings } = source;
  for (const { part } of components.own("arbiter")) {
    const declaration = symbols.declarationOf(part.id);
    for (const criterion of part.criteria) {
      const method =
        declaration && checker.getTypeAtLocation(declaration).getProperty(criterion.method ?? "");
      const node = method?.valueDeclaration;
      if (!node || !ts.isMethodDeclaration(node)) continue;
      const problem = problemOf(source, node, criterion);
      if (problem) {
        findings.reporterFor(part.id)(
          "component.handler-mismatch",
          spanOfNode(node.name),
          `\`${method.name}\` ${problem}.`,
          { fix: "Have it take the plain answer alone, and return a boolean." },
        );
      }
    }
  }
}

function problemOf(source: Source, method: ts.MethodDeclaration, criterion: Criterion): string | undefined {
  const { checker, symbols } = source;
  const signature = checker.getSignatureFromDeclaration(method);
  const returns = signature && checker.getAwaitedType(signature.getReturnType());
  if (returns && !checker.isTypeAssignableTo(returns, checker.getBooleanType())) {
    return `returns ${checker.typeToString(returns)}, but a verdict is true or false`;
  }
  const [first, second] = method.parameters;
  if (second && !checker.isOptionalParameter(second) && !second.dotDotDotToken) {
    return "takes a second parameter, but is given only the answer";
  }
  // The generated types may be those of an older build while components are read.
  if (!first?.type || first.type.getText().includes("OutputOf")) return undefined;
  const takes = checker.getTypeFromTypeNode(first.type);
  const unfit = answersOf(source, criterion).find(({ dto, list }) => {
    const symbol = symbols.symbolOf(dto);
    const wanted = list ? (takes.getNumberIndexType() ?? takes) : takes;
    return symbol && !checker.isTypeAssignableTo(checker.getDeclaredTypeOfSymbol(symbol), wanted);
  });
  const judged = source.components.get(criterion.component)?.part.className ?? "";
  return unfit && `takes ${checker.typeToString(takes)}, but ${judged} answers ${unfit.label}`;
}

/** The answers that reach the method as they are. A variant's or a workflow's type is left to TypeScript. */
function answersOf({ components }: Source, { component }: Criterion): readonly Shape[] {
  const part = components.get(component)?.part;
  if (part?.kind === "action") return part.output.length === 1 ? part.output : [];
  if (part?.kind !== "agent" || part.answers.some(({ shape }) => shape.list && part.answers.length > 1)) {
    return [];
  }
  return part.answers.length > 0 ? part.answers.map(({ shape }) => shape) : [FINISH_TEXT];
}
