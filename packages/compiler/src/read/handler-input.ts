import type { InputField, Shape } from "@agboss/core";
import ts from "typescript";
import { labelOf } from "../model/shapes.js";
import type { ClassReader } from "./class-reader.js";
import { spanOfNode, type Symbols } from "./symbols.js";

const GENERATED = ["InputOf", "OutputOf", "Route"];
const CONTRACTS = ["ActionHandler", "RouterHandler", "FinishHandler"];
const PRIMITIVE =
  ts.TypeFlags.StringLike |
  ts.TypeFlags.NumberLike |
  ts.TypeFlags.BigIntLike |
  ts.TypeFlags.BooleanLike |
  ts.TypeFlags.ESSymbolLike |
  ts.TypeFlags.Null |
  ts.TypeFlags.Undefined;

/** Reports a handler whose hand-written parameter type is certain not to be what the handler receives. */
export function checkHandlerInput(reader: ClassReader, method: string, fields: readonly InputField[]): void {
  const { checker, symbols } = reader.context;
  const { declaration } = reader.decorated;
  const handler = reader.method(method);
  const [signature, overload] = handler ? checker.getTypeOfSymbol(handler).getCallSignatures() : [];
  const parameter = signature?.parameters[0]?.declarations?.find(ts.isParameter);
  if (!parameter?.type || parameter.dotDotDotToken || overload || reader.structure.failed) return;
  if (implementsContract(declaration, symbols) || !isHandWritten(parameter.type, symbols)) return;

  const type = checker.getTypeFromTypeNode(parameter.type);
  const fault = new InputJudge(symbols).faultOfInput(type, fields);
  if (!fault) return;
  const isOwn = ts.findAncestor(parameter, ts.isClassLike) === declaration;
  reader.report(
    "component.handler-mismatch",
    isOwn ? spanOfNode(parameter.type) : reader.nameSpan,
    `\`${method}\` ${fault}.`,
    {
      fix: `Give the parameter the type \`InputOf<${reader.className}>\`, and declare each field that it reads in \`input\`.`,
    },
  );
}

/** TypeScript holds such a class against the generated types itself. */
function implementsContract({ heritageClauses }: ts.ClassLikeDeclaration, symbols: Symbols): boolean {
  return (heritageClauses ?? [])
    .flatMap(({ types }) => [...types])
    .some(({ expression }) => {
      const symbol = symbols.resolve(expression);
      return !!symbol && CONTRACTS.includes(symbols.apiName(symbol) ?? "");
    });
}

/** Whether the type is sure not to go through the generated types, which may be stale or absent while reading. */
function isHandWritten(type: ts.TypeNode, symbols: Symbols): boolean {
  const nodes = new Set<ts.Node>([type]);
  for (const node of nodes) {
    if (ts.isTypeQueryNode(node) || ts.isThisTypeNode(node)) return false;
    if (ts.isStringLiteral(node) && node.text.startsWith("~agboss")) return false;
    const symbol = ts.isIdentifier(node) ? symbols.resolve(node) : undefined;
    const apiName = symbol && symbols.apiName(symbol);
    if (apiName && GENERATED.includes(apiName)) return false;
    if (symbol && !apiName && symbol.flags & ts.SymbolFlags.Type) {
      for (const one of symbol.declarations ?? []) {
        if (!symbols.program.isSourceFileDefaultLibrary(one.getSourceFile())) nodes.add(one);
      }
    }
    if (!ts.isDecorator(node) && !ts.isBlock(node)) node.forEachChild((child) => void nodes.add(child));
  }
  return true;
}

/** Each fault completes "`execute` …". Whatever is in doubt has none. */
class InputJudge {
  private readonly checker: ts.TypeChecker;

  constructor(private readonly symbols: Symbols) {
    this.checker = symbols.checker;
  }

  faultOfInput(type: ts.Type, fields: readonly InputField[]): string | undefined {
    const faults = alternativesOf(type).map((one) => {
      if (one.flags & PRIMITIVE) {
        return `takes ${this.checker.typeToString(type)}, but receives an object with the fields of \`input\``;
      }
      for (const property of propertiesOf(one)) {
        const field = fields.find(({ name }) => name === property.name);
        if (!field && isRequired(property)) {
          return `takes a field \`${property.name}\`, which \`input\` does not declare`;
        }
        const taken = this.checker.getTypeOfSymbol(property);
        if (!field || alternativesOf(taken).some((each) => this.mayHold(each, field))) continue;
        const wrapper = `{ value: ${labelOf(field.shapes)} }`;
        const given = field.history === undefined ? wrapper : `{ current: ${wrapper}, previous }`;
        return `takes \`${field.name}\` as ${this.checker.typeToString(taken)}, but receives it as ${given}`;
      }
      return undefined;
    });
    return faults.includes(undefined) ? undefined : faults.at(-1);
  }

  private mayHold(type: ts.Type, { shapes, history }: InputField): boolean {
    const keys =
      history === undefined
        ? ["value", "producer", ...(shapes.length > 1 ? ["variant"] : [])]
        : ["current", "previous"];
    if (!mayHaveOnly(type, (key) => keys.includes(key))) return false;
    const value = propertiesOf(type).find(({ name }) => name === "value");
    return (
      !value ||
      history !== undefined ||
      shapes.some((shape) => this.mayBe(this.checker.getTypeOfSymbol(value), shape))
    );
  }

  private mayBe(type: ts.Type, shape: Shape): boolean {
    const { checker } = this;
    const dto = this.symbols.symbolOf(shape.dto);
    return alternativesOf(type).some((one) => {
      if (!dto || !(one.flags & (PRIMITIVE | ts.TypeFlags.Object))) return true;
      if (!shape.list) return checker.isTypeAssignableTo(checker.getDeclaredTypeOfSymbol(dto), one);
      const item = one.flags & ts.TypeFlags.Object ? one.getNumberIndexType() : undefined;
      return item
        ? this.mayBe(item, { ...shape, list: false })
        : mayHaveOnly(one, (key) => key in [] || key.startsWith("__@"));
    });
  }
}

function alternativesOf(type: ts.Type): readonly ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

/** None for `any`, `unknown` or a type parameter. */
function propertiesOf(type: ts.Type): ts.Symbol[] {
  const isKnown = type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);
  return isKnown ? type.getProperties().filter(({ name }) => !(name in {})) : [];
}

function isRequired({ flags }: ts.Symbol): boolean {
  return !(flags & ts.SymbolFlags.Optional);
}

/** Whether an object with just those keys has all that the type requires, and anything that it names. */
function mayHaveOnly(type: ts.Type, has: (key: string) => boolean): boolean {
  if (type.flags & PRIMITIVE) return false;
  const properties = propertiesOf(type);
  const absent = properties.filter(({ name }) => !has(name));
  return absent.length === 0 || (absent.length < properties.length && !absent.some(isRequired));
}
