import ts from "typescript";
import type { Report } from "../../diagnostics/finding.js";
import { spanOfNode, type Symbols } from "../symbols.js";

const READERS = ["env", "secret"];

/** Parentheses and the like, which leave a value as it is. */
export function isWrapper(node: ts.Node): node is ts.Node & { readonly expression: ts.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node)
  );
}

/** The calls of `env`, `secret` and their variants in a file that imports them. */
export function readerCallsIn(file: ts.SourceFile, symbols: Symbols): ts.CallExpression[] {
  const local = file.statements
    .filter(ts.isImportDeclaration)
    .flatMap(({ importClause }) => importClause?.namedBindings ?? [])
    .flatMap((bindings) => (ts.isNamedImports(bindings) ? [...bindings.elements] : []))
    .filter(({ name, propertyName = name }) => READERS.includes(propertyName.text))
    .map(({ name }) => name.text);
  const isReader = (callee: ts.Expression): boolean => {
    if (ts.isPropertyAccessExpression(callee)) return isReader(callee.expression);
    const symbol = ts.isIdentifier(callee) && local.includes(callee.text) && symbols.resolve(callee);
    return !!symbol && READERS.includes(symbols.apiName(symbol) ?? "");
  };
  const calls: ts.CallExpression[] = [];
  const nodes: ts.Node[] = local.length > 0 ? [file] : [];
  for (const node of nodes) {
    if (ts.isCallExpression(node) && isReader(node.expression)) calls.push(node);
    node.forEachChild((child) => void nodes.push(child));
  }
  return calls;
}

/** A reader's type promises a value, but it returns a stand-in, which only an environment's field can hold. */
export function checkReaderCalls(file: ts.SourceFile, symbols: Symbols, report: Report): void {
  for (const call of readerCallsIn(file, symbols)) {
    if (isOnlyHeld(call) && !ts.findAncestor(call, ts.isClassLike)) continue;
    const message = `\`${call.expression.getText()}(…)\` has no value here: it can only be a field's whole value in an environment.`;
    report("environment.misplaced-reader", spanOfNode(call), message);
  }
}

function isOnlyHeld(node: ts.Node): boolean {
  const { parent } = node;
  if (isWrapper(parent)) return isOnlyHeld(parent);
  if (ts.isConditionalExpression(parent)) return parent.condition !== node && isOnlyHeld(parent);
  return [
    ts.isPropertyAssignment,
    ts.isArrayLiteralExpression,
    ts.isVariableDeclaration,
    ts.isReturnStatement,
    ts.isArrowFunction,
  ].some((is) => is(parent));
}
