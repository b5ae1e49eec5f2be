import { STANDARD_MODEL_PROVIDERS } from "@agboss/core";
import ts from "typescript";
import { NODE_KINDS } from "../model/component.js";
import type { ClassRef } from "../model/value.js";
import type { Acquaintance, Decorated, ReadContext } from "./class-reader.js";
import { decoratorsOn, nameSpanOf } from "./decorators.js";
import { isAbstract } from "./deps.js";
import { READERS } from "./readers.js";
import type { Source } from "./source.js";
import { spanOfNode } from "./symbols.js";

export function decoratedClass(source: Source, declaration: ts.ClassLikeDeclaration): Decorated | undefined {
  const applied = decoratorsOn(declaration, source);
  if (applied.length === 0) return undefined;
  const ref = source.symbols.refOf(declaration);
  const report = source.findings.reporterFor(ref.id);
  const decorator = applied.find(({ name }) => READERS.has(name));
  for (const { name, span } of applied.filter((one) => one !== decorator)) {
    const why = READERS.has(name) ? `is a second class decorator on ${ref.name}` : "is not a class decorator";
    report("component.bad-decorator", span, `@${name} ${why}.`, { fix: `Remove @${name} from the class.` });
  }
  const [kind] = READERS.get(decorator?.name ?? "") ?? [];
  if (!decorator || !kind) return undefined;

  const { name, span, call } = decorator;
  if (!call) {
    report("component.bad-decorator", span, `@${name} is not called.`, { fix: `Write @${name}(…).` });
  }
  if (kind !== "service" && kind !== "channelRole" && isAbstract(declaration)) {
    report("component.bad-decorator", span, `@${name} cannot be used on ${ref.name}, which is abstract.`, {
      fix: "Remove `abstract`, or move the decorator to a class that extends this one.",
    });
  }
  if (NODE_KINDS.includes(kind) && declaration.typeParameters) {
    report(
      "component.bad-decorator",
      nameSpanOf(declaration),
      `${ref.name} is a node, so it cannot have type parameters.`,
      { fix: "Move the generic code to a base class without a decorator." },
    );
  }
  const [argument] = call?.arguments ?? [];
  const waits = argument?.getFullText().includes("await") && awaitIn(argument);
  if (waits) {
    report(
      "option.invalid",
      spanOfNode(waits),
      "Options are evaluated when the app starts, where `await` cannot be used.",
      { fix: "Await the value in a top-level constant, and name that here." },
    );
  }
  return { ref, declaration, decorator, kind, options: argument && source.evaluator.evaluate(argument) };
}

function awaitIn(node: ts.Node): ts.Node | undefined {
  if (ts.isAwaitExpression(node)) return node;
  return ts.isFunctionLike(node) ? undefined : node.forEachChild(awaitIn);
}

export function acquaintanceOf(
  source: Source,
  decorated: Decorated | undefined,
  ref: ClassRef,
): Acquaintance | undefined {
  if (!decorated) {
    const part =
      source.packages.publishedEntry(ref.id)?.part ??
      Object.values(STANDARD_MODEL_PROVIDERS).find(({ id }) => id === ref.id);
    const description = part && "description" in part ? part.description : "";
    const isMcpServer = part?.kind === "service" && !!part.mcp;
    return (
      part && { kind: part.kind, name: "name" in part ? part.name : part.className, description, isMcpServer }
    );
  }
  const textAt = (key: string): string | undefined => {
    const value =
      decorated.options?.kind === "object" ? decorated.options.properties.get(key)?.value : undefined;
    return value?.kind === "literal" && typeof value.value === "string" ? value.value : undefined;
  };
  return {
    kind: decorated.kind,
    name: textAt("name") ?? ref.name,
    description: textAt("description") ?? "",
    isMcpServer: decorated.decorator.name === "McpServer",
  };
}

export function checkInheritance(context: ReadContext, { ref, kind, declaration }: Decorated): void {
  if (!NODE_KINDS.includes(kind)) return;
  for (const id of ref.ancestors) {
    const symbol = context.symbols.symbolOf(id);
    const base = symbol && context.symbols.classRef(symbol);
    const baseKind = base && context.acquaintance(base)?.kind;
    if (!baseKind || !NODE_KINDS.includes(baseKind)) continue;
    const span = spanOfNode(baseExpressionOf(declaration) ?? declaration);
    context.findings.reporterFor(ref.id)(
      "component.extends-node",
      span,
      `${ref.name} extends the node ${base.name}.`,
    );
    return;
  }
}

export function baseExpressionOf(declaration: ts.ClassLikeDeclaration): ts.Expression | undefined {
  return declaration.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0]
    ?.expression;
}
