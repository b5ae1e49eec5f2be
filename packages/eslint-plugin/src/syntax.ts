import type { TSESLint, TSESTree } from "@typescript-eslint/utils";

export type Node = TSESTree.Node;
export type ClassNode = TSESTree.ClassDeclaration | TSESTree.ClassExpression;
export type SourceCode = Readonly<TSESLint.SourceCode>;

/** An expression without the syntax that only concerns its type. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case "ChainExpression":
    case "TSAsExpression":
    case "TSInstantiationExpression":
    case "TSNonNullExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
      return unwrap(node.expression);
    default:
      return node;
  }
}

/** The name of a property or class member, unless it is worked out at run time. */
export function keyOf(
  node: TSESTree.MemberExpression | TSESTree.MethodDefinition | TSESTree.PropertyDefinition,
): string | undefined {
  const key = node.type === "MemberExpression" ? node.property : node.key;
  if (key.type === "Literal") return String(key.value);
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" && !node.computed ? key.name : undefined;
}

export function variableOf(
  name: TSESTree.Identifier,
  source: SourceCode,
): TSESLint.Scope.Variable | undefined {
  for (let scope: TSESLint.Scope.Scope | null = source.getScope(name); scope; scope = scope.upper) {
    const variable = scope.set.get(name.name);
    if (variable) return variable;
  }
  return undefined;
}

/** Each enclosing node, from the innermost, with its child on the way there. */
export function* ancestorsOf(node: Node): Generator<{ parent: Node; child: Node }> {
  for (let child = node; child.parent; child = child.parent) yield { parent: child.parent, child };
}
