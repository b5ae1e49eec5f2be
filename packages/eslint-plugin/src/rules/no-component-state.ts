import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { isComponent } from "../components.js";
import { type Held, heldBy } from "../holders.js";
import { ancestorsOf, type ClassNode, keyOf, type Node, unwrap, variableOf } from "../syntax.js";

/** These run for the instance, not for any execution. */
const SET_UP = new Set(["constructor", "onInit", "onStart", "onStop", "onDestroy"]);

/** These assign to the properties of their first argument. */
const ASSIGNING = /^(Object\.(assign|definePropert(y|ies))|Reflect\.(set|defineProperty|deleteProperty))$/;

const MUTATING = /^(add|clear|copyWithin|delete|fill|pop|push|reverse|set|shift|sort|splice|unshift)$/;

const ADVICE =
  "Another instance may continue the execution, so return the value as a node's output or keep it in external storage.";

export const noComponentState: TSESLint.RuleModule<"assignment" | "mutation", [{ mutatingCalls: boolean }?]> =
  {
    meta: {
      type: "problem",
      docs: { description: "Disallow keeping the state of an execution in a component" },
      messages: {
        assignment: `{{component}} keeps state by writing to \`{{target}}\` outside its constructor. ${ADVICE}`,
        mutation: `{{component}} keeps state by calling \`{{target}}\` outside its constructor. ${ADVICE}`,
      },
      schema: [
        {
          type: "object",
          properties: {
            mutatingCalls: {
              type: "boolean",
              description: "Also report calls that change a field's collection, such as `this.map.set(…)`.",
            },
          },
          additionalProperties: false,
        },
      ],
    },
    create(context) {
      const { sourceCode, physicalFilename, options } = context;
      const components = new Map<ClassNode, boolean>();

      function report(messageId: "assignment" | "mutation", node: Node, held: Held | undefined): void {
        if (!held || isSetUp(node, held.holder)) return;
        const { holder } = held;
        if (!components.has(holder)) {
          components.set(holder, isComponent(holder, sourceCode, physicalFilename));
        }
        if (!components.get(holder)) return;
        const data = { component: holder.id?.name ?? "This component", target: sourceCode.getText(node) };
        context.report({ messageId, node, data });
      }

      function checkTarget(pattern: Node): void {
        for (const target of targetsIn(pattern)) report("assignment", target, heldBy(target, sourceCode));
      }

      return {
        AssignmentExpression: ({ left }) => checkTarget(left),
        ForInStatement: ({ left }) => checkTarget(left),
        ForOfStatement: ({ left }) => checkTarget(left),
        UpdateExpression: ({ argument }) => checkTarget(argument),
        "UnaryExpression[operator='delete']": ({ argument }: TSESTree.UnaryExpression) =>
          checkTarget(argument),
        CallExpression({ callee: written, arguments: [first] }) {
          const callee = unwrap(written);
          if (callee.type !== "MemberExpression") return;
          const [receiver, method = ""] = [unwrap(callee.object), keyOf(callee)];
          if (
            receiver.type === "Identifier" &&
            ASSIGNING.test(`${receiver.name}.${method}`) &&
            !variableOf(receiver, sourceCode)?.defs.length
          ) {
            if (first) report("assignment", first, heldBy(first, sourceCode));
          } else if (options[0]?.mutatingCalls && MUTATING.test(method)) {
            const held = heldBy(receiver, sourceCode);
            if (held && held.path.length > 0 && !isDependency(held)) report("mutation", callee, held);
          }
        },
      };
    },
  };

/** The properties that an assignment's left side writes to. */
function targetsIn(pattern: Node): TSESTree.MemberExpression[] {
  const node = unwrap(pattern);
  switch (node.type) {
    case "MemberExpression":
      return [node];
    case "ArrayPattern":
      return node.elements.flatMap((element) => (element ? targetsIn(element) : []));
    case "ObjectPattern":
      return node.properties.flatMap(targetsIn);
    case "Property":
      return targetsIn(node.value);
    case "AssignmentPattern":
      return targetsIn(node.left);
    case "RestElement":
      return targetsIn(node.argument);
    default:
      return [];
  }
}

/** Whether code runs while the class or its instance is set up. A function that is made there runs later. */
function isSetUp(node: Node, holder: ClassNode): boolean {
  for (const { parent } of ancestorsOf(node)) {
    if (parent === holder) return true;
    if (!/^(ArrowFunctionExpression|FunctionExpression|FunctionDeclaration)$/.test(parent.type)) continue;
    const user = parent.parent;
    if (user?.type === "CallExpression" && user.callee === parent) continue;
    const isMember = user?.type === "MethodDefinition" || user?.type === "PropertyDefinition";
    return isMember && user.parent === holder.body && !user.static && SET_UP.has(keyOf(user) ?? "");
  }
  return true;
}

/** What an injected service does on `set` or `add` is its own affair: it may well write to external storage. */
function isDependency({ holder, path: [field] }: Held): boolean {
  return holder.body.body.some(
    (member) =>
      member.type === "MethodDefinition" &&
      member.kind === "constructor" &&
      member.value.params.some((written) => {
        const parameter = written.type === "TSParameterProperty" ? written.parameter : written;
        return parameter.type === "Identifier" && parameter.name === field?.replace(/^#/, "");
      }),
  );
}
