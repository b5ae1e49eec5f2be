import ts from "typescript";
import type { Report } from "../diagnostics/finding.js";

/** Beyond this, TypeScript's own recursion over a chain of calls nears the end of the stack. */
const MAX_CHAIN = 300;

interface FileScan {
  /** Classes that have a decorator, on themselves or on a member. */
  readonly classes: readonly ts.ClassLikeDeclaration[];
  readonly longChains: readonly ts.PropertyAccessExpression[];
  /** Calls of a method named `execute`, with their second argument. */
  readonly executeCalls: readonly {
    readonly method: ts.PropertyAccessExpression;
    readonly second: ts.Expression;
  }[];
}

const scans = new WeakMap<ts.SourceFile, FileScan>();

/** Walks a file without recursion, and without the checker, so that it is safe on any file that parsed. */
export function scan(file: ts.SourceFile): FileScan {
  let result = scans.get(file);
  if (result) return result;
  const classes: ts.ClassLikeDeclaration[] = [];
  const longChains: ts.PropertyAccessExpression[] = [];
  const executeCalls: FileScan["executeCalls"][number][] = [];
  const isDecorated = (node: ts.Node): boolean =>
    ts.canHaveDecorators(node) && !!ts.getDecorators(node)?.length;
  const pending: [ts.Node, number][] = [[file, 0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, calls] = next;
    if (ts.isClassLike(node) && (isDecorated(node) || node.members.some(isDecorated))) classes.push(node);
    if (calls === MAX_CHAIN + 1 && ts.isPropertyAccessExpression(node)) longChains.push(node);
    if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
      const [method, second] = [node.expression, node.arguments[1]];
      if (second && method.name.text === "execute") executeCalls.push({ method, second });
    }
    const receiver =
      ts.isCallExpression(node) || ts.isPropertyAccessExpression(node) ? node.expression : undefined;
    node.forEachChild((child) => {
      pending.push([child, child === receiver ? calls + Number(ts.isCallExpression(node)) : 0]);
    });
  }
  result = { classes: classes.sort((a, b) => a.pos - b.pos), longChains, executeCalls };
  scans.set(file, result);
  return result;
}

export function checkChainLengths(file: ts.SourceFile, report: Report): void {
  for (const { name } of scan(file).longChains) {
    const span = { file: file.fileName, start: name.end - name.text.length, end: name.end };
    report("source.too-deep", span, `This chain has more than ${MAX_CHAIN} calls.`);
  }
}
