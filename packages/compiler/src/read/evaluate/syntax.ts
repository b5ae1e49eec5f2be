import ts from "typescript";

/** Looks through what changes only an expression's type. */
export function unwrap(expression: ts.Expression): ts.Expression {
  let node = expression;
  while (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node)
  ) {
    node = node.expression;
  }
  return node;
}

/** What an import of a JSON file, or of one of its keys, stands for. */
export function jsonIn(declaration: ts.Declaration): ts.Expression | undefined {
  if (!(declaration.getSourceFile().flags & ts.NodeFlags.JsonFile)) return undefined;
  if (ts.isPropertyAssignment(declaration)) return declaration.initializer;
  const [statement] = ts.isSourceFile(declaration) ? declaration.statements : [];
  return statement && ts.isExpressionStatement(statement) ? statement.expression : undefined;
}
