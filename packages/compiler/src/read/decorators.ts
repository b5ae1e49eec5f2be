import ts from "typescript";
import type { Span } from "../model/span.js";
import { unwrap } from "./evaluate/syntax.js";
import type { Source } from "./source.js";
import { spanOfNode } from "./symbols.js";

/** One of our decorators, where it is applied. */
export interface Applied {
  /** The name that agboss exports it under, whatever the file calls it. */
  readonly name: string;
  readonly node: ts.Decorator;
  /** The decorator's name in the source. */
  readonly span: Span;
  /** Absent when it is written without parentheses. */
  readonly call: ts.CallExpression | undefined;
}

export function decoratorsOn(node: ts.Node, { symbols, evaluator }: Source): Applied[] {
  const decorators = ts.canHaveDecorators(node) ? (ts.getDecorators(node) ?? []) : [];
  return decorators.flatMap((decorator) => {
    const expression = unwrap(decorator.expression);
    const call = ts.isCallExpression(expression) ? expression : undefined;
    const callee = unwrap(call?.expression ?? expression);
    if (!symbols.resolve(callee)) return [];
    const value = evaluator.evaluate(callee);
    return value.kind === "api"
      ? [{ name: value.name, node: decorator, span: spanOfNode(callee), call }]
      : [];
  });
}

/** A class's name, or its `class` keyword if it has none. */
export function nameSpanOf(declaration: ts.ClassLikeDeclaration): Span {
  const keyword = (): ts.Node | undefined =>
    declaration.getChildren().find((child) => child.kind === ts.SyntaxKind.ClassKeyword);
  return spanOfNode(declaration.name ?? keyword() ?? declaration);
}
