import type { TSESTree } from "@typescript-eslint/utils";
import {
  ancestorsOf,
  type ClassNode,
  keyOf,
  type Node,
  type SourceCode,
  unwrap,
  variableOf,
} from "./syntax.js";

/** A value that is a class or its instance, or that is reached through the properties of one. */
export interface Held {
  readonly holder: ClassNode;
  /** The properties on the way, `undefined` for one whose name is not known. */
  readonly path: readonly (string | undefined)[];
}

/** Follows `this`, a class's name, properties, and local variables that are given one value. */
export function heldBy(expression: Node, source: SourceCode, seen = new Set<Node>()): Held | undefined {
  const node = unwrap(expression);
  if (seen.has(node)) return undefined;
  seen.add(node);
  const inside = (outer: Node, key: string | undefined): Held | undefined => {
    const held = heldBy(outer, source, seen);
    return held && { ...held, path: [...held.path, key] };
  };
  if (node.type === "MemberExpression") return inside(node.object, keyOf(node));
  if (node.type === "ThisExpression" || node.type === "Super") {
    const holder = classOfThis(node);
    return holder && { holder, path: [] };
  }
  const variable = node.type === "Identifier" ? variableOf(node, source) : undefined;
  const declared = variable?.defs[0]?.node;
  if (declared?.type === "ClassDeclaration" || declared?.type === "ClassExpression") {
    return { holder: declared, path: [] };
  }

  const [write, another] = variable?.references.filter((reference) => reference.isWrite()) ?? [];
  if (declared?.type !== "VariableDeclarator" || !write?.writeExpr || another) return undefined;
  const { parent } = write.identifier;
  // A rest element is a copy.
  if (parent.type === "RestElement") return undefined;
  if (parent.type === "Property") {
    return inside(write.writeExpr, parent.key.type === "Identifier" ? parent.key.name : undefined);
  }
  const isWhole = declared.init ? parent === declared : parent.type === "AssignmentExpression";
  return isWhole ? heldBy(write.writeExpr, source, seen) : inside(write.writeExpr, undefined);
}

function classOfThis(node: Node): ClassNode | undefined {
  for (const { parent, child } of ancestorsOf(node)) {
    const isValueOfMember =
      parent.parent?.type === "ClassBody" && "value" in parent && parent.value === child;
    if (isValueOfMember || parent.type === "StaticBlock") return (parent.parent as TSESTree.ClassBody).parent;
    const hasOwnThis = parent.type === "FunctionDeclaration" || parent.type === "FunctionExpression";
    if (hasOwnThis && parent.parent.parent?.type !== "ClassBody") return undefined;
  }
  return undefined;
}
