import { agbossNameOf } from "@agboss/compiler";
import { type ClassNode, keyOf, type Node, type SourceCode, unwrap, variableOf } from "./syntax.js";

/** The decorators of the classes whose code agboss calls. */
const WITH_CODE = new Set([
  "A2AAgent",
  "Action",
  "AgentComposeAgent",
  "Arbiter",
  "BatchParallelStrategy",
  "Budget",
  "Channel",
  "HealthCheck",
  "Injectable",
  "InputGuardrail",
  "Judge",
  "McpServer",
  "McpTool",
  "ModelProvider",
  "OutputGuardrail",
  "PiiPolicy",
  "QuorumRouter",
  "Rag",
  "ReplyInterpreter",
  "Router",
  "Tool",
  "WorkflowAction",
  "WorkflowFinish",
]);

export function isComponent({ decorators }: ClassNode, source: SourceCode, file: string): boolean {
  return decorators.some(({ expression }) => {
    const applied = unwrap(expression);
    const imported = importOf(applied.type === "CallExpression" ? applied.callee : applied, source);
    return !!imported && WITH_CODE.has(agbossNameOf(file, imported.specifier, imported.names) ?? "");
  });
}

/** The module that an expression's value is imported from, and the names that lead from there to the value. */
function importOf(
  expression: Node,
  source: SourceCode,
  seen = new Set<Node>(),
): { specifier: string; names: string[] } | undefined {
  const node = unwrap(expression);
  if (seen.has(node)) return undefined;
  seen.add(node);
  if (node.type === "MemberExpression") {
    const [outer, name] = [importOf(node.object, source, seen), keyOf(node)];
    return outer && name ? { ...outer, names: [...outer.names, name] } : undefined;
  }
  const declared = node.type === "Identifier" ? variableOf(node, source)?.defs[0]?.node : undefined;
  if (declared?.type === "VariableDeclarator" && declared.id.type === "Identifier" && declared.init) {
    return importOf(declared.init, source, seen);
  }
  if (declared?.parent.type !== "ImportDeclaration") return undefined;
  const specifier = declared.parent.source.value;
  if (declared.type !== "ImportSpecifier") {
    return { specifier, names: declared.type === "ImportDefaultSpecifier" ? ["default"] : [] };
  }
  const { imported } = declared;
  return { specifier, names: [imported.type === "Identifier" ? imported.name : imported.value] };
}
