import { ATTACHMENT_KEY, type EnvironmentPart, type Feature, MANIFEST_FORMAT } from "@agboss/core";
import ts from "typescript";
import type { ClassSite } from "../model/program.js";
import { importEnvironments } from "./environment-imports.js";

/** What to do to one class. It goes by offsets, so it applies to any parse of the same text. */
export interface ClassRewrite {
  readonly site: ClassSite;
  /** The class's `ManifestEntry`, as JSON. */
  readonly entry: string;
  readonly environments?: readonly EnvironmentPart[] | undefined;
  readonly features: readonly Feature[];
}

/**
 * Erases our decorators, and gives each class a static property in their place:
 *
 *     static [Symbol.for("agboss.compiled")] = { format, entry: "{…}", options: () => ({ … }), links: () => [] };
 *
 * The options stay in their own file, as written, but are evaluated only when an app starts. So settings may be
 * any expression, and components may import each other.
 */
export function eraseDecorators(
  rewritesOf: (fileName: string) => readonly ClassRewrite[] | undefined,
): ts.TransformerFactory<ts.SourceFile> {
  return (context) => (file) => {
    const rewrites = rewritesOf(file.fileName) ?? [];
    const { factory } = context;
    const imports: ts.Statement[] = [];
    const visit = (node: ts.Node): ts.Node => {
      const { pos, end } = ts.getOriginalNode(node);
      const inside = rewrites.filter(({ site }) => pos <= site.whole.start && site.whole.end <= end);
      if (inside.length === 0) return node;
      const rewrite = ts.isClassLike(node) ? inside.find(({ site }) => site.whole.end === end) : undefined;
      const visited = ts.visitEachChild(node, visit, context);
      if (!rewrite || !ts.isClassLike(visited)) return visited;
      const environments = rewrite.environments && importEnvironments(rewrite.environments, factory);
      imports.push(...(environments?.imports ?? []));
      return rewriteClass(visited, rewrite, environments?.list, factory);
    };
    const erased = rewrites.length > 0 ? ts.visitEachChild(file, visit, context) : file;
    if (imports.length === 0) return erased;
    const after = erased.statements.findLastIndex(ts.isImportDeclaration) + 1;
    return factory.updateSourceFile(erased, erased.statements.toSpliced(after, 0, ...imports));
  };
}

function rewriteClass(
  node: ts.ClassLikeDeclaration,
  { site, entry, features }: ClassRewrite,
  environments: ts.Expression | undefined,
  factory: ts.NodeFactory,
): ts.Node {
  const memberDecorators = new Map(
    site.members.flatMap(({ decorators }) => decorators.map((one) => [one.span.end, one])),
  );
  const links: ts.Expression[] = [];
  const members = node.members.map((member) => {
    if (!ts.canHaveDecorators(member) || !ts.canHaveModifiers(member)) return member;
    const kept = member.modifiers?.filter((modifier) => {
      const ours = ts.isDecorator(modifier) && memberDecorators.get(ts.getOriginalNode(modifier).end);
      if (ours && ours.namesClasses) links.push(modifier.expression);
      return !ours;
    });
    return kept?.length === member.modifiers?.length
      ? member
      : factory.replaceDecoratorsAndModifiers(member, kept);
  });

  const decorator = ts
    .getDecorators(node)
    ?.find((one) => ts.getOriginalNode(one).end === site.decorator?.end);
  let call: ts.Expression | undefined = decorator?.expression;
  while (call && ts.isParenthesizedExpression(call)) call = call.expression;
  const options = call && ts.isCallExpression(call) ? call.arguments[0] : undefined;
  const thunk = (body: ts.Expression): ts.Expression =>
    factory.createArrowFunction(undefined, undefined, [], undefined, undefined, body);
  const attachment = factory.createObjectLiteralExpression(
    [
      factory.createPropertyAssignment("format", factory.createNumericLiteral(MANIFEST_FORMAT)),
      factory.createPropertyAssignment("entry", factory.createStringLiteral(entry, true)),
      factory.createPropertyAssignment(
        "options",
        thunk(options ? factory.createParenthesizedExpression(options) : factory.createVoidZero()),
      ),
      factory.createPropertyAssignment("links", thunk(factory.createArrayLiteralExpression(links))),
      ...(environments ? [factory.createPropertyAssignment("environments", thunk(environments))] : []),
      ...features.map((feature) =>
        factory.createPropertyAssignment(feature, thunk(importOf(`agboss/compiled/${feature}`, factory))),
      ),
    ],
    true,
  );
  // Through `globalThis`, since the file may have a `Symbol` of its own.
  const symbol = factory.createPropertyAccessExpression(factory.createIdentifier("globalThis"), "Symbol");
  const key = factory.createCallExpression(factory.createPropertyAccessExpression(symbol, "for"), undefined, [
    factory.createStringLiteral(ATTACHMENT_KEY),
  ]);
  const isStatic = [factory.createModifier(ts.SyntaxKind.StaticKeyword)];
  const all = [
    ...members,
    factory.createPropertyDeclaration(
      isStatic,
      factory.createComputedPropertyName(key),
      undefined,
      undefined,
      attachment,
    ),
  ];

  const modifiers = node.modifiers?.filter((modifier) => modifier !== decorator);
  return ts.isClassDeclaration(node)
    ? factory.updateClassDeclaration(
        node,
        modifiers,
        node.name,
        node.typeParameters,
        node.heritageClauses,
        all,
      )
    : factory.updateClassExpression(
        node,
        modifiers,
        node.name,
        node.typeParameters,
        node.heritageClauses,
        all,
      );
}

function importOf(module: string, factory: ts.NodeFactory): ts.Expression {
  const keyword = factory.createToken(ts.SyntaxKind.ImportKeyword as ts.KeywordTypeSyntaxKind);
  return factory.createCallExpression(keyword as unknown as ts.Expression, undefined, [
    factory.createStringLiteral(module),
  ]);
}
