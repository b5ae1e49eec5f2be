import { isBuiltIn } from "@agboss/core";
import ts from "typescript";
import type { Span } from "../../model/span.js";
import type { Table } from "../../model/table.js";
import type { ClassRef, Property, Value } from "../../model/value.js";
import type { Steps, Traced } from "../steps.js";
import { type Export, spanOfNode, type Symbols } from "../symbols.js";
import { mutatedNamesIn } from "./mutations.js";
import { binary, builtInNumber, pureMethod } from "./operations.js";
import { jsonIn, unwrap } from "./syntax.js";
import { asUnknown, member, unknown } from "./values.js";

/** Longer text or lists than this can only come from constants that double each other. */
const MAX_LENGTH = 4_000_000;

/** A top-level constant, or a static one, reading a name while its module loads. */
export interface EagerRead {
  readonly reader: ts.Declaration;
  readonly at: ts.Node;
  readonly target: ts.Declaration;
}

/** A value that is nothing but a name, without the place where it is used. */
type Named =
  { readonly kind: "class"; readonly ref: ClassRef } | { readonly kind: "api"; readonly name: string };

/**
 * Works out the value of an expression without running it. What it cannot know, it says why. Values are kept as
 * pieces, so every way from a node into the checker has to begin with `resolve` or `valueBehind`.
 */
export class Evaluator {
  readonly eagerReads: Table<ts.Node, EagerRead>;
  private readonly constants = new Map<ts.Declaration, Traced<Value> | "evaluating">();
  private readonly exports = new Map<Export, Traced<Named | undefined>>();
  private readonly exportPiece: (source: Export, work: () => Named | undefined) => Traced<Named | undefined>;
  private readonly piece: (node: ts.Node, work: () => Value) => Traced<Value>;
  private reader: ts.Declaration | undefined;

  constructor(
    private readonly symbols: Symbols,
    private readonly steps: Steps,
  ) {
    this.eagerReads = steps.table("eager read");
    this.piece = steps.piece("value");
    this.exportPiece = steps.piece("export");
  }

  evaluate(expression: ts.Expression): Value {
    const node = unwrap(expression);
    const span = spanOfNode(node);
    if (ts.isStringLiteralLike(node)) return { kind: "literal", value: node.text, span };
    if (ts.isNumericLiteral(node)) return { kind: "literal", value: Number(node.text), span };
    if (node.kind === ts.SyntaxKind.TrueKeyword) return { kind: "literal", value: true, span };
    if (node.kind === ts.SyntaxKind.FalseKeyword) return { kind: "literal", value: false, span };
    if (node.kind === ts.SyntaxKind.NullKeyword) return { kind: "literal", value: null, span };
    if (ts.isRegularExpressionLiteral(node)) {
      const slash = node.text.lastIndexOf("/");
      return { kind: "regexp", source: node.text.slice(1, slash), flags: node.text.slice(slash + 1), span };
    }
    if (ts.isIdentifier(node)) return this.identifier(node, span);
    if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) {
      return this.access(node, span);
    }
    if (ts.isArrayLiteralExpression(node)) return this.list(node.elements, span);
    if (ts.isObjectLiteralExpression(node)) return this.object(node, span);
    if (ts.isCallExpression(node)) return this.call(node, span);
    if (ts.isTemplateExpression(node)) return this.template(node, span);
    if (ts.isBinaryExpression(node)) return this.binary(node, span);
    if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken) {
      const value = binary(node.operator, { kind: "literal", value: 0, span }, this.evaluate(node.operand));
      if (value !== undefined) return { kind: "literal", value, span };
    }
    if (ts.isConditionalExpression(node)) return unknown(span, "it depends on a condition");
    if (ts.isNewExpression(node)) return unknown(span, "it is made with `new` when the program runs");
    return unknown(span, "it is computed when the program runs");
  }

  /** Evaluates a call's arguments, or an array's elements, with spreads laid out. */
  list(elements: readonly ts.Expression[], span: Span): Value {
    let items: Value[] = [];
    for (const element of elements) {
      if (!ts.isSpreadElement(element)) {
        items.push(this.item(element));
        continue;
      }
      const spread = this.evaluate(element.expression);
      if (spread.kind !== "array") {
        return asUnknown(spread, spanOfNode(element), "what it spreads is not a list");
      }
      items = items.concat(spread.items);
      if (items.length > MAX_LENGTH) return unknown(span, "it is too long");
    }
    return { kind: "array", items, span };
  }

  /** An array in a decorator may name the whole project, as a flow does. So each of its items is a piece. */
  private item(element: ts.Expression): Value {
    if (this.reader || !ts.isArrayLiteralExpression(element.parent)) return this.evaluate(element);
    const { result, trace } = this.piece(element, () => this.evaluate(element));
    this.steps.include(trace);
    return result;
  }

  private identifier(node: ts.Identifier, span: Span): Value {
    if (node.text === "undefined") return { kind: "literal", value: undefined, span };
    const imported = this.imported(node);
    if (imported) return { ...imported, span };
    const symbol = this.symbols.resolve(node);
    if (symbol) return this.symbol(symbol, node, span);
    return { ...unknown(span, `\`${node.text}\` is not declared, or its import fails`), unresolved: true };
  }

  /**
   * A class or a function of ours is the same wherever it is imported, so it is a piece of its own. An edited flow
   * then need not have the checker follow each of its imports again. What a constant reads has to be noted, though.
   */
  private imported(node: ts.Identifier): Named | undefined {
    const source = this.reader ? undefined : this.symbols.exportNamedBy(node);
    if (!source) return undefined;
    let known = this.exports.get(source);
    if (!known) {
      known = this.exportPiece(source, () => {
        const symbol = this.symbols.valueBehind(source);
        return symbol && this.named(symbol);
      });
      this.exports.set(source, known);
    }
    this.steps.include(known.trace);
    return known.result;
  }

  private named(symbol: ts.Symbol): Named | undefined {
    if (this.symbols.isClass(symbol)) return { kind: "class", ref: this.symbols.classRef(symbol) };
    const name = this.symbols.apiName(symbol);
    return name && !this.hasTokenType(symbol) ? { kind: "api", name } : undefined;
  }

  private symbol(symbol: ts.Symbol, at: ts.Node, span: Span): Value {
    const declaration = symbol.valueDeclaration;
    if (this.reader && declaration) this.eagerReads.set(at, { reader: this.reader, at, target: declaration });

    const named = this.named(symbol);
    if (named) return { ...named, span };
    if (!declaration) return unknown(span, `\`${symbol.name}\` is a type, not a value`);
    if (ts.isEnumDeclaration(declaration)) return this.enumeration(declaration, span);
    if (ts.isEnumMember(declaration)) return this.enumMember(declaration, span);
    if (ts.isExportAssignment(declaration)) return this.constant(declaration, declaration.expression, span);
    const json = jsonIn(declaration);
    if (json) return this.unchanged(symbol, declaration, json, at, span);
    const isConst = ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const;
    if (!isConst && declaration.getSourceFile().isDeclarationFile) {
      return unknown(span, `\`${symbol.name}\` gets its value when the program runs`);
    }
    if (!ts.isVariableDeclaration(declaration) && !ts.isBindingElement(declaration)) {
      return unknown(span, `\`${symbol.name}\` is not a constant`, spanOfNode(declaration));
    }
    if (!isConst) {
      return unknown(
        span,
        `\`${symbol.name}\` can be reassigned; declare it with \`const\``,
        spanOfNode(declaration),
      );
    }
    if (this.isToken(symbol, declaration)) {
      return { kind: "token", id: this.symbols.idOf(symbol), name: this.symbols.nameOf(symbol), span };
    }
    if (ts.isBindingElement(declaration)) return this.destructured(declaration, span);
    if (!declaration.initializer) return this.fromType(symbol, span);
    return this.unchanged(symbol, declaration, declaration.initializer, at, span);
  }

  private staticProperty(
    symbol: ts.Symbol,
    declaration: ts.PropertyDeclaration,
    at: ts.Node,
    span: Span,
  ): Value {
    if (!(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Readonly)) {
      const reason = `\`${symbol.name}\` can be reassigned; declare it \`static readonly\``;
      return unknown(span, reason, spanOfNode(declaration));
    }
    return declaration.initializer
      ? this.unchanged(symbol, declaration, declaration.initializer, at, span)
      : this.fromType(symbol, span);
  }

  /** A constant's value, unless it is a list or an object that is changed in place. */
  private unchanged(
    symbol: ts.Symbol,
    declaration: ts.Declaration,
    initializer: ts.Expression,
    at: ts.Node,
    span: Span,
  ): Value {
    const value = this.constant(declaration, initializer, span);
    const change =
      (value.kind === "array" || value.kind === "object") && this.changeOf(symbol, declaration, at);
    return change
      ? unknown(span, `\`${symbol.name}\` is changed after it is declared`, spanOfNode(change))
      : value;
  }

  private constant(declaration: ts.Declaration, initializer: ts.Expression, span: Span): Value {
    let known = this.constants.get(declaration);
    if (known === "evaluating") {
      // What the constants of a circle come to depends on which is met first.
      this.steps.neverSkip();
      return unknown(span, "it is defined in terms of itself");
    }
    if (!known) {
      const outer = this.reader;
      const isTopLevel = ts.isPropertyDeclaration(declaration)
        ? ts.isSourceFile(declaration.parent.parent)
        : ts.isVariableDeclaration(declaration) && ts.isSourceFile(declaration.parent.parent.parent);
      this.reader = isTopLevel ? declaration : undefined;
      this.constants.set(declaration, "evaluating");
      known = this.piece(declaration, () => this.evaluate(initializer));
      this.constants.set(declaration, known);
      this.reader = outer;
    }
    const { result: value, trace } = known;
    this.steps.include(trace);
    // A class is underlined where it is used. Other values are where they are written, the place to change.
    return value.kind === "class" || value.kind === "token" || value.kind === "unknown"
      ? { ...value, span }
      : value;
  }

  private destructured(element: ts.BindingElement, span: Span): Value {
    const source = element.parent.parent;
    const key = element.propertyName ?? element.name;
    const isPlain =
      ts.isObjectBindingPattern(element.parent) && !element.dotDotDotToken && !element.initializer;
    if (!isPlain || !ts.isIdentifier(key) || !ts.isVariableDeclaration(source) || !source.initializer) {
      return unknown(span, "it comes from a destructuring", spanOfNode(element));
    }
    return member(this.constant(source, source.initializer, span), key.text, span);
  }

  private changeOf(symbol: ts.Symbol, declaration: ts.Node, use: ts.Node): ts.Node | undefined {
    return [...new Set([declaration.getSourceFile(), use.getSourceFile()])]
      .flatMap(mutatedNamesIn)
      .find((name) => name.text === symbol.name && this.symbols.resolve(name) === symbol);
  }

  /** A token is the constant that first holds it; a constant that only names another is followed instead. */
  private isToken(symbol: ts.Symbol, declaration: ts.VariableDeclaration | ts.BindingElement): boolean {
    if (declaration.initializer && !ts.isNewExpression(unwrap(declaration.initializer))) return false;
    return this.hasTokenType(symbol);
  }

  private hasTokenType(symbol: ts.Symbol): boolean {
    const type = this.symbols.checker.getTypeOfSymbol(symbol).getSymbol();
    return !!type && this.symbols.apiName(type) === "InjectionToken";
  }

  /** A declaration file has no initialisers, but a literal type gives the value away. */
  private fromType(symbol: ts.Symbol, span: Span): Value {
    const { checker } = this.symbols;
    const valueOf = (type: ts.Type, depth: number): Value | undefined => {
      if (type.isStringLiteral() || type.isNumberLiteral()) {
        return { kind: "literal", value: type.value, span };
      }
      if (!checker.isTupleType(type) || depth > 2) return undefined;
      const items = checker
        .getTypeArguments(type as ts.TypeReference)
        .map((item) => valueOf(item, depth + 1));
      return items.every((item) => item !== undefined) ? { kind: "array", items, span } : undefined;
    };
    return (
      valueOf(checker.getTypeOfSymbol(symbol), 0) ??
      unknown(span, `the value of \`${symbol.name}\` is not in this project's source`)
    );
  }

  private enumeration(declaration: ts.EnumDeclaration, span: Span): Value {
    const properties = new Map<string, Property>();
    for (const one of declaration.members) {
      const value = this.enumMember(one, span);
      if (value.kind !== "literal" || typeof value.value !== "string") {
        const reason =
          "an enum with numbers also has its names among its values, so list its members one by one";
        return unknown(span, reason, spanOfNode(one));
      }
      properties.set(ts.isStringLiteral(one.name) ? one.name.text : one.name.getText(), { key: span, value });
    }
    return { kind: "object", properties, span };
  }

  private enumMember(declaration: ts.EnumMember, span: Span): Value {
    const value = this.symbols.checker.getConstantValue(declaration);
    return value === undefined
      ? unknown(span, "the enum member is computed")
      : { kind: "literal", value, span };
  }

  private access(node: ts.AccessExpression, span: Span): Value {
    if (ts.isElementAccessExpression(node)) {
      const key = this.evaluate(node.argumentExpression);
      if (key.kind !== "literal") return asUnknown(key, span, "its key is not static");
      return member(this.evaluate(node.expression), String(key.value), span);
    }
    const owner = this.symbols.resolve(unwrap(node.expression));
    const symbol = this.symbols.resolve(node.name);
    if (owner && symbol) {
      if (owner.flags & (ts.SymbolFlags.ValueModule | ts.SymbolFlags.Enum)) {
        return this.symbol(symbol, node, span);
      }
      if (this.symbols.apiName(owner)) return this.fromType(symbol, span);
    }
    if (symbol && ts.isPropertyAssignment(symbol.valueDeclaration ?? node) && this.hasTokenType(symbol)) {
      const { initializer } = symbol.valueDeclaration as ts.PropertyAssignment;
      if (ts.isNewExpression(unwrap(initializer))) {
        return { kind: "token", id: this.symbols.idOf(symbol), name: symbol.name, span };
      }
    }
    const number = owner && this.isBuiltIn(owner) ? builtInNumber(owner.name, node.name.text) : undefined;
    if (number !== undefined) return { kind: "literal", value: number, span };

    const receiver = this.evaluate(node.expression);
    if (owner && !symbol && this.hasFixedMembers(owner)) {
      const reason = `\`${node.expression.getText()}\` has no \`${node.name.text}\``;
      return { ...unknown(span, reason), unresolved: true };
    }
    const declaration = symbol?.valueDeclaration;
    if (receiver.kind === "class" && symbol && declaration && ts.isPropertyDeclaration(declaration)) {
      return this.staticProperty(symbol, declaration, node, span);
    }
    return member(receiver, node.name.text, span);
  }

  /** A name that such an owner lacks is a slip, where an object may well leave a key out. */
  private hasFixedMembers(owner: ts.Symbol): boolean {
    const kinds = ts.SymbolFlags.ValueModule | ts.SymbolFlags.Enum | ts.SymbolFlags.Class;
    if (!(owner.flags & kinds) && !this.symbols.apiName(owner)) return false;
    const type = this.symbols.checker.getTypeOfSymbol(owner);
    return !(type.flags & ts.TypeFlags.Any) && !type.getStringIndexType();
  }

  private isBuiltIn({ valueDeclaration }: ts.Symbol): boolean {
    return (
      !!valueDeclaration && this.symbols.program.isSourceFileDefaultLibrary(valueDeclaration.getSourceFile())
    );
  }

  private object(node: ts.ObjectLiteralExpression, span: Span): Value {
    const properties = new Map<string, Property>();
    for (const property of node.properties) {
      if (ts.isSpreadAssignment(property)) {
        const spread = this.evaluate(property.expression);
        if (spread.kind !== "object") {
          return asUnknown(spread, spanOfNode(property), "what it spreads is no object");
        }
        for (const [name, one] of spread.properties) properties.set(name, one);
        continue;
      }
      const key = spanOfNode(property.name);
      const computed = ts.isComputedPropertyName(property.name) && this.evaluate(property.name.expression);
      if (computed && computed.kind !== "literal") return asUnknown(computed, key, "its key is not static");
      const name = computed ? String(computed.value) : (property.name as ts.Identifier).text;
      const value = ts.isPropertyAssignment(property)
        ? this.evaluate(property.initializer)
        : ts.isShorthandPropertyAssignment(property)
          ? this.evaluate(property.name)
          : unknown(key, "it is a method");
      properties.set(name, { key, value });
    }
    return { kind: "object", properties, span };
  }

  /** Walks `a().b().c()` in a loop: a path can be hundreds of calls long. */
  private call(last: ts.CallExpression, whole: Span): Value {
    const methodCalls: ts.CallExpression[] = [];
    let head: ts.Expression = last;
    while (ts.isCallExpression(head) && this.isMethodCall(head)) {
      methodCalls.push(head);
      head = unwrap((head.expression as ts.PropertyAccessExpression).expression);
    }
    let value = ts.isCallExpression(head) ? this.functionCall(head) : this.evaluate(head);
    // What a built-in or another package's object holds is beside the point: its method would have to run.
    const owner = value.kind === "unknown" ? this.symbols.resolve(head)?.valueDeclaration : undefined;
    if (owner?.getSourceFile().isDeclarationFile) return unknown(whole, "it is the result of a call");
    for (const call of methodCalls.reverse()) {
      if (value.kind === "unknown") return value.unresolved ? value : { ...value, span: whole };
      const { name } = call.expression as ts.PropertyAccessExpression;
      const extent = { ...whole, end: call.end };
      const args = this.list(call.arguments, extent);
      if (args.kind !== "array") return args;
      const isOurs =
        value.kind === "call" || value.kind === "api" || (value.kind === "class" && isBuiltIn(value.ref.id));
      value = isOurs
        ? {
            kind: "call",
            name: name.text,
            args: args.items,
            receiver: value,
            span: spanOfNode(name),
            whole: extent,
          }
        : (pureMethod(value, name.text, args.items, extent) ?? unknown(extent, "it is the result of a call"));
    }
    return value;
  }

  /** `agboss.start(…)` through a namespace import calls a function, not a method. */
  private isMethodCall({ expression }: ts.CallExpression): boolean {
    if (!ts.isPropertyAccessExpression(expression)) return false;
    const owner = unwrap(expression.expression);
    return (
      ts.isCallExpression(owner) || !((this.symbols.resolve(owner)?.flags ?? 0) & ts.SymbolFlags.ValueModule)
    );
  }

  private functionCall(node: ts.CallExpression): Value {
    const whole = spanOfNode(node);
    const callee = this.evaluate(node.expression);
    if (callee.kind === "unknown" && callee.unresolved) return callee;
    if (callee.kind !== "api") return unknown(whole, "it is the result of a call");
    const args = this.list(node.arguments, whole);
    if (args.kind !== "array") return args;
    return { kind: "call", name: callee.name, args: args.items, span: spanOfNode(node.expression), whole };
  }

  private template(node: ts.TemplateExpression, span: Span): Value {
    let text = node.head.text;
    for (const { expression, literal } of node.templateSpans) {
      const part = this.evaluate(expression);
      if (part.kind !== "literal") {
        return asUnknown(part, spanOfNode(expression), "it is no string or number");
      }
      text += String(part.value) + literal.text;
      if (text.length > MAX_LENGTH) return unknown(span, "it is too long");
    }
    return { kind: "literal", value: text, span };
  }

  private binary(node: ts.BinaryExpression, span: Span): Value {
    const left = this.evaluate(node.left);
    const right = this.evaluate(node.right);
    const value = binary(node.operatorToken.kind, left, right);
    if (value === undefined) {
      return asUnknown(left.kind === "unknown" ? left : right, span, "it is computed when the program runs");
    }
    return String(value).length > MAX_LENGTH
      ? unknown(span, "it is too long")
      : { kind: "literal", value, span };
  }
}
