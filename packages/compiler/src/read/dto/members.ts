import ts from "typescript";
import type { Expect } from "../../model/expect.js";
import { type Applied, decoratorsOn } from "../decorators.js";
import { unwrap } from "../evaluate/syntax.js";
import type { Source } from "../source.js";
import { spanOfNode } from "../symbols.js";
import { FIELD_DECORATORS } from "./field-decorators.js";

/** A public field with one field decorator. */
export interface DecoratedField {
  readonly name: string;
  readonly node: ts.PropertyDeclaration;
  readonly applied: Applied;
  readonly call: ts.CallExpression;
}

const MOVE_IT = "Move it to a function or a service.";

export function fieldDecoratorsOn(node: ts.Node, source: Source): Applied[] {
  return decoratorsOn(node, source).filter(({ name }) => FIELD_DECORATORS.has(name));
}

/** A DTO's fields. Reports whatever else the class has. */
export function decoratedFieldsOf(
  declaration: ts.ClassLikeDeclaration,
  source: Source,
  expect: Expect,
  members: readonly ts.ClassElement[] = declaration.members,
): DecoratedField[] {
  const [typeParameter] = declaration.typeParameters ?? [];
  if (typeParameter) {
    expect.report(
      "dto.not-plain-data",
      spanOfNode(typeParameter),
      "A DTO cannot have type parameters: it has one schema.",
      { fix: "Write one DTO for each type." },
    );
  }

  const fields: DecoratedField[] = [];
  // Overloads, and a getter with its setter, are one mistake.
  const refused = new Set<string>();
  for (const member of members) {
    if (ts.isSemicolonClassElement(member) || ts.isClassStaticBlockDeclaration(member)) continue;
    const decorators = fieldDecoratorsOn(member, source);
    if (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static) {
      for (const { name, span } of decorators) {
        expect.report(
          "dto.not-plain-data",
          span,
          `@${name} is on a static member, which is no part of a DTO's data.`,
          { fix: "Remove `static`, or the decorator." },
        );
      }
      continue;
    }
    const fault = faultOf(member);
    if (fault) {
      const at =
        member.name ??
        member.getChildren().find(({ kind }) => kind === ts.SyntaxKind.ConstructorKeyword) ??
        member;
      if (refused.has(at.getText())) continue;
      refused.add(at.getText());
      expect.report(
        "dto.not-plain-data",
        spanOfNode(at),
        `A DTO is plain data, so it cannot have ${fault.what}.`,
        { fix: fault.fix },
      );
    } else if (ts.isPropertyDeclaration(member)) {
      const field = decoratedField(member, decorators, source, expect);
      if (field) fields.push(field);
    }
  }
  return fields;
}

function faultOf(member: ts.ClassElement): { readonly what: string; readonly fix: string } | undefined {
  if (ts.isConstructorDeclaration(member)) {
    return { what: "a constructor", fix: "Declare fields, and write values as object literals." };
  }
  if (ts.isIndexSignatureDeclaration(member)) {
    return { what: "an index signature", fix: "Use a field with `@RecordOf`." };
  }
  if (ts.isAccessor(member)) return { what: "an accessor", fix: MOVE_IT };
  if (
    !ts.isPropertyDeclaration(member) ||
    (member.initializer && ts.isFunctionLike(unwrap(member.initializer)))
  ) {
    return { what: "a method", fix: MOVE_IT };
  }
  const flags = ts.getCombinedModifierFlags(member);
  if (flags & ts.ModifierFlags.Accessor) return { what: "an accessor", fix: "Remove `accessor`." };
  if (ts.isPrivateIdentifier(member.name) || flags & ts.ModifierFlags.NonPublicAccessibilityModifier) {
    return {
      what: `a ${flags & ts.ModifierFlags.Protected ? "protected" : "private"} field`,
      fix: "Make the field public, or remove it.",
    };
  }
  if (ts.isComputedPropertyName(member.name)) {
    return { what: "a field with a computed name", fix: "Write the name out." };
  }
  return undefined;
}

function decoratedField(
  node: ts.PropertyDeclaration,
  [applied, second]: readonly Applied[],
  source: Source,
  expect: Expect,
): DecoratedField | undefined {
  const name = (node.name as ts.Identifier | ts.StringLiteral | ts.NumericLiteral).text;
  if (!applied) return reportUndecorated(node, name, source, expect);
  if (name === "__proto__") {
    expect.report("dto.reserved-field", spanOfNode(node.name), "A field cannot be named `__proto__`.");
    return undefined;
  }
  if (second) {
    expect.report(
      "dto.bad-decorator",
      second.span,
      `\`${name}\` has two field decorators, @${applied.name} and @${second.name}.`,
    );
    return undefined;
  }
  if (!applied.call) {
    expect.report("dto.bad-decorator", applied.span, `@${applied.name} needs parentheses.`, {
      fix: `Write \`@${applied.name}()\`.`,
      edit: { title: "Add parentheses", span: { ...applied.span, start: applied.span.end }, text: "()" },
    });
    return undefined;
  }
  // TypeScript wants an initialiser on a redeclared field, and `undefined!` promises no value.
  if (node.initializer && unwrap(node.initializer).getText() !== "undefined") {
    const isOverride = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Override;
    const form = isOverride
      ? "initialise the field with `undefined!`"
      : `declare the field as \`${name}!:\` with its type`;
    expect.report(
      "dto.not-plain-data",
      spanOfNode(node.initializer),
      `The initialiser of \`${name}\` would never run: a DTO is not instantiated.`,
      { fix: `Use the \`default\` option of @${applied.name}, and ${form}.` },
    );
  }
  return { name, node, applied, call: applied.call };
}

function reportUndecorated(
  node: ts.PropertyDeclaration,
  name: string,
  source: Source,
  expect: Expect,
): undefined {
  for (const decorator of ts.getDecorators(node) ?? []) {
    const value = source.evaluator.evaluate(decorator.expression);
    if (value.kind === "unknown" && value.unresolved) {
      expect.isStatic(value, `The decorator of \`${name}\``);
      return undefined;
    }
    if (value.kind === "call" && FIELD_DECORATORS.has(value.name)) {
      expect.report(
        "dto.bad-decorator",
        spanOfNode(decorator.expression),
        `@${value.name} has to be called on the field itself.`,
        { fix: `Share the options in a constant, and write \`@${value.name}(options)\`.` },
      );
      return undefined;
    }
  }
  const { checker } = source;
  const { flags } = checker.getNonNullableType(checker.getTypeAtLocation(node));
  const fitting =
    flags & ts.TypeFlags.String
      ? "Text"
      : flags & ts.TypeFlags.Number
        ? "Decimal"
        : flags & ts.TypeFlags.Boolean
          ? "Flag"
          : undefined;
  const options = node.questionToken ? "{ optional: true }" : "";
  expect.report(
    "dto.undecorated-field",
    spanOfNode(node.name),
    `The field \`${name}\` has no field decorator.`,
    fitting ? { fix: `Add one from \`agboss/dto\`, such as \`@${fitting}(${options})\`.` } : {},
  );
  return undefined;
}
