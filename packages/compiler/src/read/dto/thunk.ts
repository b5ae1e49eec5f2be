import ts from "typescript";
import type { Span } from "../../model/span.js";
import type { Value } from "../../model/value.js";
import type { Source } from "../source.js";

/** The value of `X` for `() => X`, which the evaluator does not look into; any other value as it is. */
export function throughThunk(value: Value, { symbols, evaluator }: Source): Value {
  if (value.kind !== "unknown") return value;
  const file = symbols.program.getSourceFile(value.cause.file);
  const thunk = file && arrowAt(file, value.cause);
  if (!thunk || thunk.parameters.length > 0) return value;
  if (!ts.isBlock(thunk.body)) return evaluator.evaluate(thunk.body);
  const [statement] = thunk.body.statements;
  return statement && ts.isReturnStatement(statement) && statement.expression
    ? evaluator.evaluate(statement.expression)
    : value;
}

function arrowAt(node: ts.Node, span: Span): ts.ArrowFunction | undefined {
  if (node.pos > span.start || node.end < span.end) return undefined;
  if (ts.isArrowFunction(node) && node.getStart() === span.start && node.end === span.end) return node;
  return node.forEachChild((child) => arrowAt(child, span));
}
