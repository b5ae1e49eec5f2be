import ts from "typescript";

const MUTATING_METHODS = new Set(["push", "pop", "shift", "unshift", "splice", "sort", "reverse", "fill"]);

const cache = new WeakMap<ts.SourceFile, readonly ts.Identifier[]>();

/** The names in a file whose array or object is changed in place: `a.push(x)`, `a.b = x`, `delete a.b`. */
export function mutatedNamesIn(file: ts.SourceFile): readonly ts.Identifier[] {
  let names = cache.get(file);
  if (!names) {
    const found: ts.Identifier[] = [];
    const pending: ts.Node[] = [file];
    for (let node = pending.pop(); node; node = pending.pop()) {
      let target = mutatedBy(node);
      for (; target && isAccess(target); target = target.expression) {
        if (ts.isPropertyAccessExpression(target) && ts.isIdentifier(target.name)) found.push(target.name);
      }
      if (target && ts.isIdentifier(target)) found.push(target);
      node.forEachChild((child) => void pending.push(child));
    }
    cache.set(file, (names = found));
  }
  return names;
}

function isAccess(node: ts.Node): node is ts.AccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

function mutatedBy(node: ts.Node): ts.Expression | undefined {
  if (ts.isDeleteExpression(node)) return node.expression;
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    const assigns = kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
    return assigns && isAccess(node.left) ? node.left : undefined;
  }
  if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
    const { expression, name } = node.expression;
    if (MUTATING_METHODS.has(name.text)) return expression;
    if (name.text === "assign" && ts.isIdentifier(expression) && expression.text === "Object") {
      return node.arguments[0];
    }
  }
  return undefined;
}
